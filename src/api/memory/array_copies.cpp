// Copies to and from arrays. Offsets and widths are in bytes.
#include "api/call.h"
#include "core/dispatch/transfers.h"

hipError_t hipMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                              size_t width, size_t height, hipMemcpyKind kind) {
  return call([&] { copyBlocking(copyToRectangle(to, x, y, from, pitch, width, height, kind)); });
}

hipError_t hipMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from,
                                   size_t pitch, size_t width, size_t height, hipMemcpyKind kind,
                                   hipStream_t stream) {
  return call(
      [&] { copyInStream(copyToRectangle(to, x, y, from, pitch, width, height, kind), stream); });
}

hipError_t hipMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                                size_t width, size_t height, hipMemcpyKind kind) {
  return call([&] { copyBlocking(copyFromRectangle(to, pitch, from, x, y, width, height, kind)); });
}

hipError_t hipMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from, size_t x,
                                     size_t y, size_t width, size_t height, hipMemcpyKind kind,
                                     hipStream_t stream) {
  return call(
      [&] { copyInStream(copyFromRectangle(to, pitch, from, x, y, width, height, kind), stream); });
}

hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t toX, size_t toY, hipArray_const_t from,
                                   size_t fromX, size_t fromY, size_t width, size_t height,
                                   hipMemcpyKind kind) {
  return call([&] {
    const backend::Strided source = rectangleIn(from, fromX, fromY, width, height);
    copyBlocking(copyToRectangle(to, toX, toY, source.start, source.rowPitch, width, height, kind));
  });
}

hipError_t hipMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                            hipMemcpyKind kind) {
  return call([&] { copyBlocking(linearCopy(runIn(to, x, y, bytes), from, bytes, kind)); });
}

hipError_t hipMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                              hipMemcpyKind kind) {
  return call([&] { copyBlocking(linearCopy(to, runIn(from, x, y, bytes), bytes, kind)); });
}

hipError_t hipMemcpyHtoA(hipArray_t to, size_t offset, const void* from, size_t bytes) {
  return call([&] {
    copyBlocking(linearCopy(runIn(to, offset, 0, bytes), from, bytes, hipMemcpyHostToDevice));
  });
}

hipError_t hipMemcpyHtoAAsync(hipArray_t to, size_t offset, const void* from, size_t bytes,
                              hipStream_t stream) {
  return call([&] {
    copyInStream(linearCopy(runIn(to, offset, 0, bytes), from, bytes, hipMemcpyHostToDevice),
                 stream);
  });
}

hipError_t hipMemcpyAtoH(void* to, hipArray_t from, size_t offset, size_t bytes) {
  return call([&] {
    copyBlocking(linearCopy(to, runIn(from, offset, 0, bytes), bytes, hipMemcpyDeviceToHost));
  });
}

hipError_t hipMemcpyAtoHAsync(void* to, hipArray_t from, size_t offset, size_t bytes,
                              hipStream_t stream) {
  return call([&] {
    copyInStream(linearCopy(to, runIn(from, offset, 0, bytes), bytes, hipMemcpyDeviceToHost),
                 stream);
  });
}

hipError_t hipMemcpyDtoA(hipArray_t to, size_t offset, hipDeviceptr_t from, size_t bytes) {
  const Alias alias;
  return hipMemcpyToArray(to, offset, 0, from, bytes, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyAtoD(hipDeviceptr_t to, hipArray_t from, size_t offset, size_t bytes) {
  const Alias alias;
  return hipMemcpyFromArray(to, from, offset, 0, bytes, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyAtoA(hipArray_t to, size_t toOffset, hipArray_t from, size_t fromOffset,
                         size_t bytes) {
  return call(
      [&] { return hipMemcpyDtoA(to, toOffset, runIn(from, fromOffset, 0, bytes), bytes); });
}
