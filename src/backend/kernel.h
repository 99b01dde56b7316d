// Building kernels, and what a launch passes to one.
//
// A backend builds exactly the image that it is given, and only inside Compiler's calls, which may
// take seconds and run on several threads at once. The caller decides what to build and caches the
// result. A Kernel holds no arguments between launches: each Launch brings all of them, laid out as
// the request's signature says.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "code/signature.h"
#include "support/error.h"

namespace chip::backend {

struct KernelInfo {
  uint32_t maxBlockThreads = 0;
  uint64_t sharedBytes = 0;  // without dynamic shared memory
  uint64_t privateBytes = 0;
  uint32_t registers = 0;  // of a thread; zero if unknown
  // A launch's dynamic shared memory must be less than this. More needs a variant of the kernel
  // that has it as an array (code::Variant::fixedSharedBytes).
  uint64_t sharedParameterLimit = UINT64_MAX;
};

// From Queue::launch, Queue::replay or Recording::add, which then did nothing: the driver cannot
// serve a pointer argument outside its allocations. code::Variant::pointersByValue avoids that.
class PointerRefused : public Error {
 public:
  PointerRefused() : Error(Failure::InvalidArgument, "the driver refuses a pointer argument") {}
};

struct Launch;

// Thread-safe: any queue of its device may launch it at any time. It must outlive its launches.
class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual const KernelInfo& info() const = 0;
  // What Device::load takes.
  virtual std::string binary() const = 0;
  // How many such blocks the driver promises to keep resident on the device, where
  // DeviceInfo::promisesResidentBlocks. Only the launch's block and shared memory are read.
  virtual uint32_t residentBlocks(const Launch& launch) = 0;
};

struct KernelRequest {
  std::string entryPoint;
  code::Signature signature;
  // It reaches allocations of its device through pointers that are not parameters.
  bool usesIndirectPointers = false;
  // None of those is into Shared memory, which a launch would otherwise migrate.
  bool sparesSharedMemory = false;
  // All its blocks must be resident at once. It is never recorded.
  bool isCooperative = false;
  // It may wait for another kernel, a copy or the host. Only CPUs need to know.
  bool mayWait = false;
  // As KernelDescription::blocksMayWait. KernelInfo::registers is then wanted, even if that makes
  // the build slower.
  bool blocksMayWait = false;
};

struct Launch {
  std::array<uint32_t, 3> blocks;
  std::array<uint32_t, 3> blockThreads;
  // For each parameter, the address of its value or pointer, read before launch() returns.
  // A pointer may be null, or point anywhere: the kernel may add any offset before it follows it.
  const void* const* values;
  // The size of the Passing::SharedMemory parameter, whose entry in `values` is unused. May be 0.
  uint32_t dynamicSharedBytes;
};

// Thread-safe.
class Compiler {
 public:
  virtual ~Compiler() = default;

  // Builds SPIR-V or PTX, as info().target says. Throws Failure::BuildFailed with the log.
  virtual std::unique_ptr<Kernel> build(std::string_view image, const KernelRequest& request) = 0;
  // Loads what Kernel::binary gave on a device with the same info().buildIdentity.
  virtual std::unique_ptr<Kernel> load(std::string_view binary, const KernelRequest& request) = 0;
};

}  // namespace chip::backend
