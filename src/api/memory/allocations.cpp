// Allocating and freeing device, pinned, managed and registered memory.
#include "core/dispatch/allocations.h"
#include "api/call.h"
#include "core/devices/device_list.h"
#include "core/graphs/capture.h"
#include "core/memory/device_allocator.h"
#include "core/memory/malloc.h"
#include "core/streams/stream_set.h"

namespace {

using backend::MemoryKind;

void allocate(void** pointer, MemoryKind kind, size_t bytes, unsigned flags = 0) {
  void*& result = cleared(pointer);
  result = allocateOutsideCapture(currentDevice(), kind, bytes, flags);
}

void allocatePitched(void** pointer, size_t* pitch, size_t rowBytes, size_t rows, size_t slices) {
  cleared(pointer);
  require(pitch);
  const PitchedSize size = pitchedSize({rowBytes, rows, slices});
  allocate(pointer, MemoryKind::Device, size.bytes);
  *pitch = size.pitch;
}

AllocationPtr hostAllocationAt(void* address) {
  AllocationPtr allocation = findAllocation(address);
  require(allocation && allocation->kind != MemoryKind::Device);
  return allocation;
}

}  // namespace

hipError_t hipMalloc(void** pointer, size_t bytes) {
  return call([&] { allocate(pointer, MemoryKind::Device, bytes); });
}

hipError_t hipExtMallocWithFlags(void** pointer, size_t bytes, unsigned flags) {
  return call([&] {
    cleared(pointer);
    require(flags <= hipDeviceMallocContiguous && (flags != hipMallocSignalMemory || bytes == 8));
    // Programs that ask for these expect the host to see the memory.
    const bool isHostVisible =
        flags == hipDeviceMallocFinegrained || flags == hipMallocSignalMemory;
    allocate(pointer,
             isHostVisible && !currentDevice().isHost() ? MemoryKind::Host : MemoryKind::Device,
             bytes, flags);
  });
}

hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return call([&] {
    cleared(pointer);
    require(bytes > 0 && (flags == hipMemAttachGlobal || flags == hipMemAttachHost));
    allocate(pointer, MemoryKind::Shared, bytes, flags);
  });
}

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return call([&] { allocatePitched(pointer, pitch, width, height, 1); });
}

hipError_t hipMemAllocPitch(hipDeviceptr_t* pointer, size_t* pitch, size_t width, size_t height,
                            unsigned elementBytes) {
  return call([&] {
    require(elementBytes == 4 || elementBytes == 8 || elementBytes == 16);
    allocatePitched(pointer, pitch, width, height, 1);
  });
}

hipError_t hipMalloc3D(hipPitchedPtr* pitched, hipExtent extent) {
  return call([&] {
    hipPitchedPtr& result = cleared(pitched);
    allocatePitched(&result.ptr, &result.pitch, extent.width, extent.height, extent.depth);
    result.xsize = extent.width;
    result.ysize = extent.height;
  });
}

hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags) {
  return call([&] {
    cleared(pointer);
    constexpr unsigned kCoherence = hipHostMallocCoherent | hipHostMallocNonCoherent;
    requireFlags(flags, hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined |
                            hipHostMallocNumaUser | kCoherence);
    require((flags & kCoherence) != kCoherence);
    allocate(pointer, MemoryKind::Host, bytes, flags);
  });
}

hipError_t hipHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  const Alias alias;
  return hipHostMalloc(pointer, bytes, flags);
}

hipError_t hipExtHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  const Alias alias;
  return hipHostMalloc(pointer, bytes, flags);
}

hipError_t hipMallocHost(void** pointer, size_t bytes) {
  const Alias alias;
  return hipHostMalloc(pointer, bytes, 0);
}

hipError_t hipMemAllocHost(void** pointer, size_t bytes) {
  const Alias alias;
  return hipHostMalloc(pointer, bytes, 0);
}

hipError_t hipFree(void* pointer) {
  return release([&] {
    // hipFree(nullptr) is how programs start the runtime before they time it.
    if (!pointer) streamsOf(currentDevice()).null();
    freeIfAny(pointer, false);
  });
}

hipError_t hipHostFree(void* pointer) {
  return release([&] { freeIfAny(pointer, true); });
}

hipError_t hipFreeHost(void* pointer) {
  const Alias alias;
  return hipHostFree(pointer);
}

hipError_t hipHostRegister(void* start, size_t bytes, unsigned flags) {
  return call([&] {
    requireFlags(flags, hipHostRegisterPortable | hipHostRegisterMapped | hipHostRegisterIoMemory |
                            hipHostRegisterReadOnly);
    refuseIfUnsafeDuringCapture();
    registerHostMemory(currentDevice(), start, bytes, flags);
  });
}

hipError_t hipHostUnregister(void* start) {
  return release([&] { unregisterHostMemory(start); });
}

hipError_t hipHostGetDevicePointer(void** devicePointer, void* hostPointer, unsigned flags) {
  return call([&] {
    require(devicePointer && flags == 0);
    *devicePointer = devicePointerOf(*hostAllocationAt(hostPointer), hostPointer, currentDevice());
  });
}

hipError_t hipHostGetFlags(unsigned* flags, void* hostPointer) {
  return call([&] { at(flags) = hostAllocationAt(hostPointer)->flags; });
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  return call([&] {
    setIfWanted(free, allocatorOf(currentDevice()).availableBytes());
    setIfWanted(total, currentDevice().info().memoryBytes);
  });
}
