#include "core/dispatch/allocations.h"

#include "core/base/stale_handle.h"
#include "core/devices/device_list.h"
#include "core/graphs/capture.h"
#include "core/kernels/build_ahead.h"
#include "core/memory/malloc.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

using backend::MemoryKind;

// Like hipFree, freeing an array is a point of synchronisation.
void awaitUsers(const Array& array) {
  refuseIfUnsafeDuringCapture();
  streamsOf(array.device()).drain();
}

}  // namespace

void* allocateOutsideCapture(Device& device, backend::MemoryKind kind, size_t bytes,
                             unsigned flags) {
  refuseIfUnsafeDuringCapture();
  if (bytes != 0) startBuildingAhead(device);
  void* memory = allocateMemory(device, kind, bytes, flags);
  if (bytes != 0) awaitBuildsAhead(device);
  return memory;
}

PitchedSize pitchedSize(const Extent& extent) {
  require(extent.rowBytes <= PTRDIFF_MAX);
  const size_t pitch = roundUp(extent.rowBytes, kBlockAlignment);
  size_t bytes = 0;
  require(!__builtin_mul_overflow(pitch, extent.rows, &bytes) &&
              !__builtin_mul_overflow(bytes, extent.slices, &bytes),
          hipErrorOutOfMemory);
  return {bytes ? pitch : 0, bytes};
}

void freeIfAny(void* pointer, bool mustBePinned) {
  if (!pointer) return;
  refuseIfUnsafeDuringCapture();
  const AllocationPtr allocation = freeableAt(pointer);
  require(!mustBePinned || allocation->kind == MemoryKind::Host);
  freeMemory(allocation);
}

void* allocateFrom(MemoryPool& pool, size_t bytes, Stream& stream) {
  if (bytes == 0) return nullptr;
  if (!stream.isCapturing) return pool.allocate(bytes, stream);
  const hipMemLocation location{hipMemLocationTypeDevice, pool.device().ordinal()};
  const AllocateOperation operation = allocateOperation(
      {.poolProps = {.allocType = hipMemAllocationTypePinned, .location = location},
       .bytesize = bytes});
  capture(stream, operation);
  return operation.memory->start();
}

void freeInStream(void* pointer, Stream& stream) {
  stream.isCapturing ? capture(stream, freeOperation(pointer))
                     : freeMemoryAfter(freeableAt(pointer), stream);
}

hipArray_t createArray(const ElementFormat& format, const hipExtent& extent, unsigned flags) {
  refuseIfUnsafeDuringCapture();
  return ArrayHandles::add(std::make_shared<Array>(currentDevice(), format, extent, flags));
}

hipMipmappedArray_t createMipmap(const ElementFormat& format, const hipExtent& extent,
                                 unsigned flags, unsigned levels) {
  refuseIfUnsafeDuringCapture();
  return MipmapHandles::add(
      std::make_shared<MipmappedArray>(currentDevice(), format, extent, flags, levels));
}

void destroyArray(hipArray_t handle) {
  const std::shared_ptr<Array> array = unlessStale(ArrayHandles::find(handle), "array");
  require(!array->isMipmapLevel);
  awaitUsers(*array);
  ArrayHandles::remove(handle);
}

void destroyMipmap(hipMipmappedArray_t handle) {
  awaitUsers(*unlessStale(MipmapHandles::find(handle), "mipmapped array")->levels.front());
  MipmapHandles::remove(handle);
}

}  // namespace chip::core
