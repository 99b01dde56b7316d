// What the memory checker's instrumented kernels and the runtime share. Such kernels are made at
// run time and never stored, so all this may change freely.
#pragma once

#include <cstdint>
#include <string>

#include "code/description.h"

namespace chip::code {

// Where an address came from. Accesses with an odd-numbered provenance may land in any allocation.
enum class Provenance : uint64_t {
  Null = 0,
  Unknown = 1,        // the offset is the address itself
  Argument = 2,       // the start of an allocation; the detail indexes followedPointers
  InnerArgument = 3,  // any other followed pointer
  Shared = 4,         // the detail is the size of the variable
  DynamicShared = 6,
  Local = 8,          // the detail is the size of the variable
  UnknownShared = 9,  // an address in shared memory
};

enum class AccessKind : uint64_t { Read, Write, Atomic };

// Packed in one word, to keep register use low. An "origin" is the provenance and the detail.
struct AccessWord {
  Provenance provenance : 4;
  AccessKind kind : 2;
  uint64_t bytes : 7;
  uint64_t site : 19;  // its place among the kernel's accesses
  uint64_t detail : 32;
};

// A followed pointer is `offset` bytes into `size` bytes that the kernel may use.
struct PointerBounds {
  uint64_t offset;
  uint64_t size;
  AccessWord origin;
};

// PointerBounds follow it, one for each followed pointer.
struct CheckedLaunchHeader {
  uint64_t launch;  // not zero
  uint64_t dynamicSharedBytes;
  uint64_t rangeCount;
};

// The table of these is sorted, disjoint and never empty.
struct ValidRange {
  uint64_t start;
  uint64_t size;
  bool operator==(const ValidRange&) const = default;
};

// Written by the one thread that wins the claim, with `launch` last.
struct BadAccess {
  AccessWord access;
  uint64_t offset;
  uint64_t siteCount;
  uint64_t thread[3];
  uint64_t block[3];
  uint64_t launch;
};

// These follow the kernel's own arguments.
enum CheckArgument : uint32_t {
  kCheckedLaunch,  // a CheckedLaunchHeader, by value
  kValidRanges,
  kClaim,   // a 32-bit word of device memory, zero until a thread reports
  kReport,  // a BadAccess in host memory
  kCheckArgumentCount,
};

inline KernelDescription withMemoryChecks(KernelDescription kernel, MemoryChecks checks) {
  kernel.memoryChecks = checks;
  kernel.hash += " checked " + std::to_string(static_cast<int>(checks));
  const auto bytes = static_cast<uint32_t>(sizeof(CheckedLaunchHeader) +
                                           kernel.followedPointers.size() * sizeof(PointerBounds));
  kernel.arguments.push_back({Argument::Kind::Struct, bytes, alignof(uint64_t)});
  kernel.arguments.insert(kernel.arguments.end(), kCheckArgumentCount - 1,
                          {Argument::Kind::Pointer, sizeof(void*), alignof(void*)});
  kernel.hasLoops = true;
  // The checks take registers, which must not make a block too large for a GPU.
  if (kernel.maxBlockThreads == 0) kernel.maxBlockThreads = 1024;
  return kernel;
}

}  // namespace chip::code
