// Memsets.
#include "api/call.h"
#include "core/dispatch/transfers.h"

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
