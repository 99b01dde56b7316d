#include "core/dispatch/device_control.h"

#include "core/devices/upcalls.h"
#include "core/graphs/capture.h"
#include "core/kernels/registry.h"
#include "core/kernels/services.h"
#include "core/memory/allocation.h"
#include "core/memory/device_allocator.h"
#include "core/memory/pool.h"
#include "core/memory/texture.h"
#include "core/streams/event.h"
#include "core/streams/stream_set.h"

namespace chip::core {

void resetDevice(Device& device) {
  abandonCaptures(device);
  streamsOf(device).cancelValueWaits();
  streamsOf(device).drain();
  upcall::collectKernelOutput(device);
  if (device.isOpen()) device.driver().recover();
  servicesOf(device).reset();

  const auto isOurs = [&](auto& object) { return &object.device() == &device; };
  StreamHandles::removeIf(isOurs);
  EventHandles::removeIf(isOurs);
  destroyTexturesOf(device);
  ArrayHandles::removeIf(isOurs);
  MipmapHandles::removeIf(isOurs);
  forgetAllocationsOf(device);
  MemoryPool::resetAll(device);

  device.resetState();
  restoreManagedVariables(device);
  allocatorOf(device).releaseUnusedMemory();
}

void synchronizeDevice(Device& device) {
  refuseIfCapturing(device);
  streamsOf(device).drain();
  device.concludeWait();
}

void setLimit(Device& device, hipLimit_t limit, size_t value) {
  if (limit == hipLimitPrintfFifoSize) return servicesOf(device).setRingBytes(value);
  if (limit == hipLimitMallocHeapSize) return servicesOf(device).setHeapBytes(value);
  require(limit == hipLimitStackSize, hipErrorUnsupportedLimit);
  device.preferences().stackBytes = value;
}

size_t limitOf(Device& device, hipLimit_t limit) {
  if (limit == hipLimitPrintfFifoSize) return servicesOf(device).ringBytes();
  if (limit == hipLimitMallocHeapSize) return servicesOf(device).heapBytes();
  require(limit == hipLimitStackSize, hipErrorUnsupportedLimit);
  return device.preferences().stackBytes;
}

}  // namespace chip::core
