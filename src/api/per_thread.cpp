// The _spt calls: each is its namesake, with the null stream meaning hipStreamPerThread.
// The C++ overloads would make a function's name ambiguous.
#define __HIP_NO_OVERLOADS
#include <utility>

#include "core/thread_state.h"

namespace {

template <class... Parameters>
hipError_t perThread(hipError_t (*function)(Parameters...),
                     std::type_identity_t<Parameters>... arguments) {
  bool& defaultsToOwnStream = chip::core::thisThread().defaultsToOwnStream;
  const bool before = std::exchange(defaultsToOwnStream, true);
  const hipError_t code = function(arguments...);
  defaultsToOwnStream = before;
  return code;
}

}  // namespace

hipError_t hipEventRecord_spt(hipEvent_t event, hipStream_t stream) {
  return perThread(hipEventRecord, event, stream);
}

hipError_t hipGraphLaunch_spt(hipGraphExec_t exec, hipStream_t stream) {
  return perThread(hipGraphLaunch, exec, stream);
}

hipError_t hipLaunchCooperativeKernel_spt(const void* function, dim3 gridDim, dim3 blockDim,
                                          void** kernelParams, unsigned int sharedBytes,
                                          hipStream_t stream) {
  return perThread(hipLaunchCooperativeKernel, function, gridDim, blockDim, kernelParams,
                   sharedBytes, stream);
}

hipError_t hipLaunchHostFunc_spt(hipStream_t stream, hipHostFn_t fn, void* userData) {
  return perThread(hipLaunchHostFunc, stream, fn, userData);
}

hipError_t hipLaunchKernel_spt(const void* kernel, dim3 numBlocks, dim3 dimBlocks, void** args,
                               size_t sharedBytes, hipStream_t stream) {
  return perThread(hipLaunchKernel, kernel, numBlocks, dimBlocks, args, sharedBytes, stream);
}

hipError_t hipMemcpy_spt(void* dst, const void* src, size_t bytes, hipMemcpyKind kind) {
  return perThread(hipMemcpy, dst, src, bytes, kind);
}

hipError_t hipMemcpy2D_spt(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                           size_t height, hipMemcpyKind kind) {
  return perThread(hipMemcpy2D, dst, dpitch, src, spitch, width, height, kind);
}

hipError_t hipMemcpy2DAsync_spt(void* dst, size_t dpitch, const void* src, size_t spitch,
                                size_t width, size_t height, hipMemcpyKind kind,
                                hipStream_t stream) {
  return perThread(hipMemcpy2DAsync, dst, dpitch, src, spitch, width, height, kind, stream);
}

hipError_t hipMemcpy2DFromArray_spt(void* dst, size_t dpitch, hipArray_const_t src, size_t wOffset,
                                    size_t offset, size_t width, size_t height,
                                    hipMemcpyKind kind) {
  return perThread(hipMemcpy2DFromArray, dst, dpitch, src, wOffset, offset, width, height, kind);
}

hipError_t hipMemcpy2DFromArrayAsync_spt(void* dst, size_t dpitch, hipArray_const_t src,
                                         size_t wOffset, size_t offset, size_t width, size_t height,
                                         hipMemcpyKind kind, hipStream_t stream) {
  return perThread(hipMemcpy2DFromArrayAsync, dst, dpitch, src, wOffset, offset, width, height,
                   kind, stream);
}

hipError_t hipMemcpy2DToArray_spt(hipArray_t dst, size_t wOffset, size_t offset, const void* src,
                                  size_t spitch, size_t width, size_t height, hipMemcpyKind kind) {
  return perThread(hipMemcpy2DToArray, dst, wOffset, offset, src, spitch, width, height, kind);
}

hipError_t hipMemcpy2DToArrayAsync_spt(hipArray_t dst, size_t wOffset, size_t offset,
                                       const void* src, size_t spitch, size_t width, size_t height,
                                       hipMemcpyKind kind, hipStream_t stream) {
  return perThread(hipMemcpy2DToArrayAsync, dst, wOffset, offset, src, spitch, width, height, kind,
                   stream);
}

hipError_t hipMemcpy3D_spt(const hipMemcpy3DParms* p) { return perThread(hipMemcpy3D, p); }

hipError_t hipMemcpy3DAsync_spt(const hipMemcpy3DParms* p, hipStream_t stream) {
  return perThread(hipMemcpy3DAsync, p, stream);
}

hipError_t hipMemcpyAsync_spt(void* dst, const void* src, size_t bytes, hipMemcpyKind kind,
                              hipStream_t stream) {
  return perThread(hipMemcpyAsync, dst, src, bytes, kind, stream);
}

hipError_t hipMemcpyFromArray_spt(void* dst, hipArray_const_t srcArray, size_t wOffset,
                                  size_t offset, size_t count, hipMemcpyKind kind) {
  return perThread(hipMemcpyFromArray, dst, srcArray, wOffset, offset, count, kind);
}

hipError_t hipMemcpyFromSymbol_spt(void* dst, const void* symbol, size_t bytes, size_t offset,
                                   hipMemcpyKind kind) {
  return perThread(hipMemcpyFromSymbol, dst, symbol, bytes, offset, kind);
}

hipError_t hipMemcpyFromSymbolAsync_spt(void* dst, const void* symbol, size_t bytes, size_t offset,
                                        hipMemcpyKind kind, hipStream_t stream) {
  return perThread(hipMemcpyFromSymbolAsync, dst, symbol, bytes, offset, kind, stream);
}

hipError_t hipMemcpyToSymbol_spt(const void* symbol, const void* src, size_t bytes, size_t offset,
                                 hipMemcpyKind kind) {
  return perThread(hipMemcpyToSymbol, symbol, src, bytes, offset, kind);
}

hipError_t hipMemcpyToSymbolAsync_spt(const void* symbol, const void* src, size_t bytes,
                                      size_t offset, hipMemcpyKind kind, hipStream_t stream) {
  return perThread(hipMemcpyToSymbolAsync, symbol, src, bytes, offset, kind, stream);
}

hipError_t hipMemset_spt(void* dst, int value, size_t bytes) {
  return perThread(hipMemset, dst, value, bytes);
}

hipError_t hipMemset2D_spt(void* dst, size_t pitch, int value, size_t width, size_t height) {
  return perThread(hipMemset2D, dst, pitch, value, width, height);
}

hipError_t hipMemset2DAsync_spt(void* dst, size_t pitch, int value, size_t width, size_t height,
                                hipStream_t stream) {
  return perThread(hipMemset2DAsync, dst, pitch, value, width, height, stream);
}

hipError_t hipMemset3D_spt(hipPitchedPtr pitchedDevPtr, int value, hipExtent extent) {
  return perThread(hipMemset3D, pitchedDevPtr, value, extent);
}

hipError_t hipMemset3DAsync_spt(hipPitchedPtr pitchedDevPtr, int value, hipExtent extent,
                                hipStream_t stream) {
  return perThread(hipMemset3DAsync, pitchedDevPtr, value, extent, stream);
}

hipError_t hipMemsetAsync_spt(void* dst, int value, size_t bytes, hipStream_t stream) {
  return perThread(hipMemsetAsync, dst, value, bytes, stream);
}

hipError_t hipStreamAddCallback_spt(hipStream_t stream, hipStreamCallback_t callback,
                                    void* userData, unsigned int flags) {
  return perThread(hipStreamAddCallback, stream, callback, userData, flags);
}

hipError_t hipStreamBeginCapture_spt(hipStream_t stream, hipStreamCaptureMode mode) {
  return perThread(hipStreamBeginCapture, stream, mode);
}

hipError_t hipStreamEndCapture_spt(hipStream_t stream, hipGraph_t* graph) {
  return perThread(hipStreamEndCapture, stream, graph);
}

hipError_t hipStreamGetCaptureInfo_spt(hipStream_t stream, hipStreamCaptureStatus* captureStatus,
                                       unsigned long long* id) {
  return perThread(hipStreamGetCaptureInfo, stream, captureStatus, id);
}

hipError_t hipStreamGetCaptureInfo_v2_spt(hipStream_t stream, hipStreamCaptureStatus* captureStatus,
                                          unsigned long long* id, hipGraph_t* graph,
                                          const hipGraphNode_t** dependencies,
                                          size_t* dependencyCount) {
  return perThread(hipStreamGetCaptureInfo_v2, stream, captureStatus, id, graph, dependencies,
                   dependencyCount);
}

hipError_t hipStreamGetFlags_spt(hipStream_t stream, unsigned int* flags) {
  return perThread(hipStreamGetFlags, stream, flags);
}

hipError_t hipStreamGetPriority_spt(hipStream_t stream, int* priority) {
  return perThread(hipStreamGetPriority, stream, priority);
}

hipError_t hipStreamIsCapturing_spt(hipStream_t stream, hipStreamCaptureStatus* captureStatus) {
  return perThread(hipStreamIsCapturing, stream, captureStatus);
}

hipError_t hipStreamQuery_spt(hipStream_t stream) { return perThread(hipStreamQuery, stream); }

hipError_t hipStreamSynchronize_spt(hipStream_t stream) {
  return perThread(hipStreamSynchronize, stream);
}

hipError_t hipStreamWaitEvent_spt(hipStream_t stream, hipEvent_t event, unsigned int flags) {
  return perThread(hipStreamWaitEvent, stream, event, flags);
}
