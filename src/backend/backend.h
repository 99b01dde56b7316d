// The whole interface between HIP's meaning (core) and a driver. It knows nothing of HIP.
// Every operation reports failure by throwing chip::Error; destructors never throw.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "backend/device_info.h"
#include "code/signature.h"

namespace chip::backend {

class Interop;
class Sharing;
class VirtualMemory;

// A point in a queue. Thread-safe. It may outlive its queue, and may be destroyed while it, or a
// wait for it, is pending.
class Marker {
 public:
  virtual ~Marker() = default;
  // Both make progress without a flush of the queue.
  virtual bool reached() = 0;
  virtual void wait() = 0;
  // The device's clock when a timed marker was reached; only differences mean anything.
  virtual uint64_t nanoseconds() = 0;
  // The driver's event, which lasts as long as the marker. It may wait for earlier gates to open.
  virtual void* native() = 0;
};

// Holds back what follows it in a queue until the host opens it. Destroying a gate opens it.
class Gate {
 public:
  virtual ~Gate() = default;
  virtual void open() = 0;
};

struct KernelInfo {
  uint32_t maxBlockThreads = 0;
  uint64_t sharedBytes = 0;  // without dynamic shared memory
  uint64_t privateBytes = 0;
};

// Thread-safe: any queue of its device may launch it at any time. It must outlive its launches.
class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual const KernelInfo& info() const = 0;
  // What Device::load takes.
  virtual std::string binary() const = 0;
};

struct KernelRequest {
  std::string entryPoint;
  code::Signature signature;
  // It reaches allocations of its device through pointers that are not parameters.
  bool usesIndirectPointers = false;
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

// Launches that are all added, and then submitted any number of times, by one thread at a time.
// Their kernels must outlive it; it may be destroyed while a replay is pending.
class Recording {
 public:
  virtual ~Recording() = default;
  virtual void add(Kernel& kernel, const Launch& launch) = 0;
};

// One side of a strided copy, with pitches in bytes.
struct Strided {
  void* start;
  size_t rowPitch;
  size_t slicePitch;
};

struct Extent {
  size_t rowBytes;
  size_t rows;
  size_t slices;
};

// Runs commands in order, each seeing the writes of those before it, and returns without waiting.
// One thread at a time submits; flush and finish may be called by any thread at any time.
// Destroying a queue waits for it.
class Queue {
 public:
  virtual ~Queue() = default;

  virtual void launch(Kernel& kernel, const Launch& launch) = 0;
  virtual void replay(Recording& recording) = 0;
  // Either side is an allocation of this device or ordinary host memory, which must stay valid
  // until the copy is done. Sizes are not zero, and the sides do not overlap.
  virtual void copy(void* to, const void* from, size_t bytes) = 0;
  virtual void copyStrided(const Strided& to, const Strided& from, const Extent& extent) = 0;
  // Fills part of an allocation. The pattern is 1, 2, 4 or 8 bytes, and divides `to` and `bytes`.
  virtual void fill(void* to, std::span<const std::byte> pattern, size_t bytes) = 0;

  virtual std::shared_ptr<Marker> mark(bool timed) = 0;
  // The marker is from any queue of this device.
  virtual void waitFor(const std::shared_ptr<Marker>& marker) = 0;
  virtual std::unique_ptr<Gate> gate() = 0;

  // Makes sure that what was submitted will start.
  virtual void flush() = 0;
  // Waits for what was submitted. The host then sees its writes to Host and Shared memory.
  virtual void finish() = 0;

  // Gives the driver's queue, after a handOver. From then on, what the program puts there itself
  // is in order with the commands that have reached it. Any thread may call either.
  virtual void* lend() = 0;
  // Waits until every command has reached the driver's queue, which a gate may keep it from.
  virtual void handOver() {}
};

enum class MemoryKind {
  Device,  // the host must not touch it
  Host,    // pinned; kernels use the same address, and need no copy or map
  Shared,  // as Host, but may migrate to the device, and supports atomics there
};

enum class Priority { Low, Normal, High };

// Thread-safe. It must outlive everything made from it.
class Device {
 public:
  virtual ~Device() = default;
  virtual const DeviceInfo& info() const = 0;

  // Aligned to at least 256 bytes. Throws Failure::OutOfMemory.
  virtual void* allocate(MemoryKind kind, size_t bytes) = 0;
  // Does not wait: the caller knows that no command still uses the memory.
  virtual void free(void* allocation) = 0;
  // The Device memory that no process has allocated, where that can be known. It may be slow.
  virtual size_t freeBytes() { return SIZE_MAX; }

  // Whether this device's kernels and commands can use that kind of memory of another device as
  // if it were its own.
  virtual bool reaches(const Device& /*owner*/, MemoryKind) const { return false; }

  // Null where the driver has no means.
  virtual Sharing* sharing() = 0;
  virtual VirtualMemory* virtualMemory() = 0;
  virtual Interop& interop() = 0;

  virtual std::unique_ptr<Queue> makeQueue(Priority priority) = 0;
  virtual std::unique_ptr<Recording> startRecording() = 0;

  // Builds SPIR-V or PTX, as info().target says. Throws Failure::BuildFailed with the log.
  virtual std::unique_ptr<Kernel> build(std::string_view image, const KernelRequest& request) = 0;
  // Loads what Kernel::binary gave on a device with the same info().buildIdentity.
  virtual std::unique_ptr<Kernel> load(std::string_view binary, const KernelRequest& request) = 0;
};

}  // namespace chip::backend
