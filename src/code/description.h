// What the compiler tells the runtime about a module. docs/architecture.md gives the format.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chip::code {

// One argument of a kernel as the source declares it.
struct Argument {
  enum class Kind { Value, Pointer, Struct };
  Kind kind = Kind::Value;
  uint32_t size = 0;
  uint32_t alignment = 1;
};

// Eight bytes of an argument that hold an address which the kernel may follow.
struct FollowedPointer {
  uint32_t argument = 0;
  uint32_t offset = 0;
  bool operator==(const FollowedPointer&) const = default;
};

// An integer argument, or such a member of one, whose value a tuned variant may build in.
struct IntegerField {
  uint32_t argument = 0;
  uint32_t offset = 0;
  uint32_t size = 0;
  bool operator==(const IntegerField&) const = default;
};

// How chip-jit checks accesses through followed pointers; see check_abi.h.
enum class MemoryChecks {
  None,
  WithinAllocation,  // each pointer is the start of an allocation, which its accesses may not leave
  AnyAllocation,     // some are not, and their accesses may land in any allocation
};

struct KernelDescription {
  std::string name;  // mangled
  std::string hash;  // of everything that the kernel's code depends on
  std::vector<Argument> arguments;
  std::vector<IntegerField> integers;
  std::vector<FollowedPointer> followedPointers;
  std::vector<FollowedPointer> readOnlyPointers;  // those that it does not write through
  // Those that it follows only after choosing among several, as in `onDevice ? result : scratch`.
  std::vector<FollowedPointer> alternativePointers;
  // Those by which it may signal to the host while it runs: with a volatile access, or an atomic or
  // a fence for the system.
  std::vector<FollowedPointer> signallingPointers;
  std::vector<FollowedPointer> atomicPointers;     // those that it makes atomic accesses through
  MemoryChecks memoryChecks = MemoryChecks::None;  // set only by the runtime
  uint32_t instructions = 0;                       // in it and the functions that it calls
  uint32_t staticSharedBytes = 0;
  uint64_t privateBytes = 0;     // of a thread's variables that are not in registers
  uint32_t maxBlockThreads = 0;  // from __launch_bounds__; zero if there are none
  // The stack that it gets for recursion whatever hipLimitStackSize is; zero if it does not
  // recurse.
  uint64_t leastStackBytes = 0;

  // Hidden parameters, which follow the arguments in this order.
  bool usesVariables = false;
  bool usesConstants = false;
  bool usesDynamicShared = false;

  bool usesWarps = false;
  bool hasLoops = false;
  bool hasCalls = false;  // of functions that were not inlined
  bool hasWaits = false;  // loops in which a thread may wait for another
  // It sign-extends arithmetic on threadIdx that may wrap, which Intel's CPU driver gets wrong.
  bool widensWrappedIndex = false;
  bool bypassesCaches =
      false;  // with volatile accesses, or atomic loads or stores, of global memory
  bool usesBarriers = false;
  bool hasDivergentBarriers = false;
  // It has maskless warp barriers, and all of them were added to keep lockstep.
  bool hasImpliedWarpBarriers = false;
  // All its blocks must be resident at once, and no other such kernel may run meanwhile.
  bool usesGridSync = false;
  bool usesDoubles = false;
  bool usesHalves = false;
  bool usesClocks = false;
  bool usesDotProducts = false;
  bool roundsToBfloat16 = false;
  bool usesOptionalInstructions = false;  // each with a form in software beside it
  bool permutesBytes = false;
  bool usesMathFunctions = false;     // beyond single instructions
  bool hasDoubleMathInCalls = false;  // such functions of doubles, in one that was not inlined
  bool usesNativeMath = false;
  bool flushesDenormals = false;  // of float
  bool usesFloatAtomicAdd = false;
  bool usesDoubleAtomicAdd = false;
  bool usesNarrowAtomicAdd = false;  // of halves or bfloat16
  bool usesWrappingCounts = false;   // atomicInc or atomicDec
  bool hasUntracedAtomics = false;   // through other pointers than atomicPointers
  // It may reach memory through a pointer that is not itself a parameter.
  bool usesIndirectPointers = false;
  // It does that only to print or to report a failure, and so reaches no managed memory that way.
  bool isIndirectOnlyForMessages = false;

  // Then it may count on as many blocks being resident as the occupancy functions say.
  bool blocksMayWait() const { return usesGridSync || hasWaits; }
};

struct Variable {
  std::string name;  // mangled; empty for data that the host cannot name
  uint64_t offset = 0;
  uint64_t size = 0;
  std::string initialBytes;  // the rest of the variable starts as zeros
};

// The eight bytes at `offset` start as the address of the byte at `target`.
struct Relocation {
  uint64_t offset = 0;
  uint64_t target = 0;
};

// The block of device memory that holds a module's variables, one for each device.
// It starts with a StateHeader (device_abi.h).
struct StateLayout {
  uint64_t size = 0;  // zero if the module needs no state
  uint64_t alignment = 1;
  std::vector<Variable> variables;
  std::vector<Relocation> relocations;
  bool usesMessages = false;   // printf, assert or abort
  bool usesHeap = false;       // malloc or new
  bool hasBitmapHeap = false;  // its heap is a BitmapHeap, not a HeapHeader
};

}  // namespace chip::code
