// In-order queues, and the synchronisation between them and the host.
//
// Each command sees the writes of those before it in its queue. Queues are unordered with respect
// to each other, except through Queue::waitFor. The host sees a queue's writes only after it has
// waited: by Queue::finish, Marker::wait, or a Marker::reached that returned true. Submitting does
// not wait for the device, even behind a closed Gate. A kernel's fault is Failure::DeviceLost, from
// a later call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace chip::backend {

class Kernel;
struct Launch;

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

// Blocks the later commands of a queue until the host opens it. Destroying a gate opens it.
class Gate {
 public:
  virtual ~Gate() = default;
  virtual void open() = 0;
};

// A list of launches that is recorded once and replayed any number of times, by one thread at a
// time. Their kernels must outlive it; it may be destroyed while a replay is pending.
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

// Where Shared memory should be. Read-mostly advice is left out: together with a preferred location
// it makes Intel's driver stop migrating to the host, which then reads stale data.
enum class Hint { PrefetchToDevice, PrefetchToHost, PreferDevice, PreferNeither };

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
  // For part of a Shared allocation of this device. A driver without the means ignores it.
  virtual void hint(Hint hint, const void* start, size_t bytes) = 0;

  virtual std::shared_ptr<Marker> mark(bool timed) = 0;
  // The marker is from any queue of this device.
  virtual void waitFor(const std::shared_ptr<Marker>& marker) = 0;
  virtual std::unique_ptr<Gate> gate() = 0;

  // Makes sure that what was submitted will start.
  virtual void flush() = 0;
  // Waits for what was submitted. The host then sees its writes to Host and Shared memory.
  virtual void finish() = 0;

  // Returns the driver's queue, after a waitUntilSubmitted. From then on, the program's own
  // commands in it are ordered with ours. Any thread may call either function.
  virtual void* exposeNative() = 0;
  // Waits until every command has reached the driver's queue, which a gate may keep it from.
  virtual void waitUntilSubmitted() {}
};

}  // namespace chip::backend
