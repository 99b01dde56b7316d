// Memsets.
#include "api/call.h"
#include "api/submit.h"

namespace {

Fill linearFill(void* to, uint32_t value, size_t count, size_t elementBytes) {
  return checkedFill({to}, {checkedOffset(count, elementBytes), 1, 1}, value, elementBytes);
}

Fill pitchedFill(const hipPitchedPtr& to, int value, const hipExtent& size) {
  const Extent extent{size.width, size.height, size.depth};
  require(isEmpty(extent) ||
          (size.width <= to.pitch && (size.depth == 1 || size.height <= to.ysize)));
  return checkedFill({to.ptr, to.pitch, checkedOffset(to.pitch, to.ysize)}, extent, uint8_t(value),
                     1);
}

void fillInStream(const Fill& fill, hipStream_t stream) {
  runOrCapture(*streamForWork(stream), FillOperation{fill});
}

// As in HIP and CUDA, the host waits only for memory that it could read at once.
void fillBlocking(const Fill& fill) {
  const std::shared_ptr<Stream> stream = streamOutsideCapture(nullptr);
  if (isEmpty(fill.extent)) return;
  enqueueFill(*stream, fill);
  const AllocationPtr allocation = findAllocation(fill.to.start);
  const bool isOwnDeviceMemory = allocation && allocation->kind == backend::MemoryKind::Device &&
                                 fill.to.owner == &stream->device();
  if (!isOwnDeviceMemory || allocation->syncsCopies) stream->synchronize();
}

}  // namespace

hipError_t hipMemset(void* to, int value, size_t bytes) {
  return call([&] { fillBlocking(linearFill(to, uint8_t(value), bytes, 1)); });
}

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return call([&] { fillInStream(linearFill(to, uint8_t(value), bytes, 1), stream); });
}

hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) {
  return call([&] { fillBlocking(linearFill(to, value, count, 1)); });
}

hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count,
                            hipStream_t stream) {
  return call([&] { fillInStream(linearFill(to, value, count, 1), stream); });
}

hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  return call([&] { fillBlocking(linearFill(to, value, count, 2)); });
}

hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                             hipStream_t stream) {
  return call([&] { fillInStream(linearFill(to, value, count, 2), stream); });
}

hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
  return call([&] { fillBlocking(linearFill(to, value, count, 4)); });
}

hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
  return call([&] { fillInStream(linearFill(to, value, count, 4), stream); });
}

hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return call([&] { fillBlocking(pitchedFill({to, pitch}, value, {width, height, 1})); });
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream) {
  return call([&] { fillInStream(pitchedFill({to, pitch}, value, {width, height, 1}), stream); });
}

hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) {
  return call([&] { fillBlocking(pitchedFill(to, value, extent)); });
}

hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream) {
  return call([&] { fillInStream(pitchedFill(to, value, extent), stream); });
}
