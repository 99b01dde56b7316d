// Interop with OpenCL and Level Zero.
#include <hip/chip_native.h>

#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/graphs/capture.h"
#include "core/memory/malloc.h"

namespace {

using backend::MemoryKind;

chipNativeApi apiOf(const Device& device) {
  return device.info().api == backend::Api::OpenCL ? chipNativeApiOpenCL : chipNativeApiLevelZero;
}

backend::NativeHandles handlesOf(Device& device) {
  device.driver().interop().useNativePointers();
  device.hasNativeUsers = true;
  return device.driver().interop().handles();
}

MemoryKind kindOf(hipMemoryType type) {
  if (type == hipMemoryTypeDevice) return MemoryKind::Device;
  require(type == hipMemoryTypeHost || type == hipMemoryTypeManaged);
  return type == hipMemoryTypeHost ? MemoryKind::Host : MemoryKind::Shared;
}

}  // namespace

hipError_t chipDeviceGetNative(chipNativeDevice* native, int ordinal) {
  return call([&] {
    chipNativeDevice& result = cleared(native);
    Device& device = deviceAt(ordinal);
    const backend::NativeHandles handles = handlesOf(device);
    result = {apiOf(device), handles.platform, handles.device, handles.context};
  });
}

hipError_t chipStreamGetNative(void** queue, hipStream_t handle) {
  return call([&] {
    void*& result = cleared(queue);
    const std::shared_ptr<Stream> stream = streamOutsideCapture(handle);
    handlesOf(stream->device());  // refuses what the program could not use
    result = stream->exposeNative();
  });
}

hipError_t chipEventGetNative(void** nativeEvent, hipEvent_t handle) {
  return call([&] {
    void*& result = cleared(nativeEvent);
    const std::shared_ptr<Event> event = EventHandles::get(handle);
    refuseIfCaptured(*event);
    const SyncPoint point = event->point();
    if (!point.marker) refuse(hipErrorInvalidValue, "the event has not been recorded");
    result = point.marker->native();
  });
}

hipError_t chipDeviceAdoptNative(int* ordinal, const chipNativeDevice* native) {
  return call([&] {
    require(ordinal && at(native).platform && native->device && native->context);
    for (Device* device : devices()) {
      if (apiOf(*device) == native->api &&
          device->adopt({native->platform, native->device, native->context}))
        return void(*ordinal = device->ordinal());
    }
    refuse(hipErrorInvalidDevice,
           "the device is not among HIP's, which CHIP_BE, CHIP_PLATFORM and CHIP_DEVICE_TYPE "
           "choose; of a GPU with several tiles, each tile is one");
  });
}

hipError_t chipStreamCreateFromNative(hipStream_t* handle, void* queue, unsigned flags) {
  return call([&] {
    hipStream_t& result = cleared(handle);
    require(queue);
    requireFlags(flags, hipStreamNonBlocking);
    Device& device = currentDevice();
    const auto stream =
        std::make_shared<Stream>(device, flags ? Stream::Kind::NonBlocking : Stream::Kind::Blocking,
                                 0, device.driver().interop().adoptQueue(queue));
    stream->exposeNative();
    result = StreamHandles::add(stream);
  });
}

hipError_t chipEventCreateFromNative(hipEvent_t* event, void* nativeEvent) {
  return call([&] {
    hipEvent_t& result = cleared(event);
    require(nativeEvent);
    Device& device = currentDevice();
    result = EventHandles::add(std::make_shared<Event>(
        SyncPoint{device.driver().interop().adoptEvent(nativeEvent), &device}));
  });
}

hipError_t chipMemRegisterNative(void* start, size_t bytes, hipMemoryType type) {
  return call([&] { registerNativeMemory(currentDevice(), kindOf(type), start, bytes); });
}

hipError_t chipMemUnregisterNative(void* start) {
  return release([&] { unregisterNativeMemory(start); });
}
