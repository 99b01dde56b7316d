// Copies of linear and pitched memory, and of symbols.
#include "api/call.h"
#include "core/dispatch/transfers.h"

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return call([&] { copyBlocking(linearCopy(to, from, bytes, kind)); });
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  return call([&] { copyInStream(linearCopy(to, from, bytes, kind), stream); });
}

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return call(
      [&] { copyBlocking(linearCopy(to, from, bytes, kind), stream ? stream : hipStreamLegacy); });
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes) {
  return call([&] { copyBlocking(linearCopy(to, from, bytes, hipMemcpyHostToDevice)); });
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes,
                              hipStream_t stream) {
  return call([&] { copyInStream(linearCopy(to, from, bytes, hipMemcpyHostToDevice), stream); });
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return call([&] { copyBlocking(linearCopy(to, from, bytes, hipMemcpyDeviceToHost)); });
}

hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return call([&] { copyInStream(linearCopy(to, from, bytes, hipMemcpyDeviceToHost), stream); });
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return call([&] { copyBlocking(linearCopy(to, from, bytes, hipMemcpyDeviceToDevice)); });
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes,
                              hipStream_t stream) {
  return call([&] { copyInStream(linearCopy(to, from, bytes, hipMemcpyDeviceToDevice), stream); });
}

hipError_t hipMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  return call(
      [&] { copyBlocking(peerCopy(to, toDevice, from, fromDevice, bytes), hipStreamLegacy); });
}

hipError_t hipMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                              size_t bytes, hipStream_t stream) {
  return call([&] { copyInStream(peerCopy(to, toDevice, from, fromDevice, bytes), stream); });
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  return call([&] { copyBlocking(copyToSymbol(symbol, from, bytes, offset, kind)); });
}

hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream) {
  return call([&] { copyInStream(copyToSymbol(symbol, from, bytes, offset, kind), stream); });
}

hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                               hipMemcpyKind kind) {
  return call([&] { copyBlocking(copyFromSymbol(to, symbol, bytes, offset, kind)); });
}

hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream) {
  return call([&] { copyInStream(copyFromSymbol(to, symbol, bytes, offset, kind), stream); });
}

hipError_t hipMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return call(
      [&] { copyBlocking(pitchedCopy(to, toPitch, from, fromPitch, width, height, kind)); });
}

hipError_t hipMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return call([&] {
    copyInStream(pitchedCopy(to, toPitch, from, fromPitch, width, height, kind), stream);
  });
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D* copy) {
  return call([&] { copyBlocking(driverCopy(at(copy))); });
}

hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D* copy, hipStream_t stream) {
  return call([&] { copyInStream(driverCopy(at(copy)), stream); });
}

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* copy) {
  const Alias alias;
  return hipMemcpyParam2D(copy);
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms* copy) {
  return call([&] { copyBlocking(volumeCopy(at(copy))); });
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream) {
  return call([&] { copyInStream(volumeCopy(at(copy)), stream); });
}

hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D* copy) {
  return call([&] { copyBlocking(driverCopy(at(copy))); });
}

hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* copy, hipStream_t stream) {
  return call([&] { copyInStream(driverCopy(at(copy)), stream); });
}
