// The driver's own objects, for programs that also call the driver themselves.
#pragma once

#include "backend/backend.h"

namespace chip::backend {

struct NativeHandles {
  void* platform;  // a driver, in Level Zero
  void* device;
  void* context;
};

// Thread-safe. What is adopted belongs to this device's context and stays the program's: one of
// another context is Failure::InvalidArgument, where the driver can tell.
class Interop {
 public:
  virtual ~Interop() = default;

  // From now on, allocations are of a kind that the driver's own calls take, even if that is
  // slower.
  virtual void useNativePointers() {}
  virtual NativeHandles handles() const = 0;
  // The queue behaves as after Queue::exposeNative.
  virtual std::unique_ptr<Queue> adoptQueue(void* queue) = 0;
  // The marker is not timed.
  virtual std::shared_ptr<Marker> adoptEvent(void* event) = 0;
  // Commands and kernels then take the range as they do an allocation.
  virtual void adoptMemory(MemoryKind kind, void* start, size_t bytes) = 0;
  virtual void forgetMemory(void* start) = 0;
};

}  // namespace chip::backend
