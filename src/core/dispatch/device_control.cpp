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
namespace {

constexpr size_t kMaxStackBytes = 512 << 10;  // as in CUDA

void checkStackLimit(const backend::DeviceInfo& info, size_t bytes) {
  if (bytes > kMaxStackBytes) {
    refuse(hipErrorInvalidValue,
           concat("a thread can have at most ", kMaxStackBytes, " bytes of stack"));
  }
  // NVIDIA's driver reserves a stack for every thread that the GPU can hold.
  const uint64_t threads = uint64_t{info.multiprocessors} * info.threadsPerMultiprocessor;
  if (info.target.kind == code::TargetKind::Nvidia && bytes * threads > info.memoryBytes) {
    refuse(hipErrorOutOfMemory,
           concat(threads, " stacks of ", bytes, " bytes do not fit in ", info.name));
  }
}

}  // namespace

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
  checkStackLimit(device.info(), value);
  device.preferences().stackBytes = value;
}

size_t limitOf(Device& device, hipLimit_t limit) {
  if (limit == hipLimitPrintfFifoSize) return servicesOf(device).ringBytes();
  if (limit == hipLimitMallocHeapSize) return servicesOf(device).heapBytes();
  require(limit == hipLimitStackSize, hipErrorUnsupportedLimit);
  return device.preferences().stackBytes;
}

}  // namespace chip::core
