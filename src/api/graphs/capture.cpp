// Stream capture.
#include "core/graphs/capture.h"

#include "api/call.h"
#include "core/base/thread_state.h"

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return call([&] { beginCapture(*findStream(stream), mode); });
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph,
                                        const hipGraphNode_t* dependencies,
                                        const hipGraphEdgeData* edges, size_t count,
                                        hipStreamCaptureMode mode) {
  return call([&] {
    require(graph);
    require(!edges, hipErrorNotSupported);
    beginCapture(*findStream(stream), mode, graph, dependencies, count);
  });
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return call([&] {
    hipGraph_t& result = cleared(graph);
    result = endCapture(*findStream(stream));
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status,
                                      unsigned long long* id, hipGraph_t* graph,
                                      const hipGraphNode_t** dependencies, size_t* count) {
  return call([&] {
    require(status && (count || !dependencies));
    const CaptureInfo info = captureInfo(*findStream(stream));
    *status = info.status;
    setIfWanted(id, info.id);
    setIfWanted(graph, info.graph);
    setIfWanted(dependencies, info.dependencies.data());
    setIfWanted(count, info.dependencies.size());
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status,
                                   unsigned long long* id) {
  const Alias alias;
  return hipStreamGetCaptureInfo_v2(stream, status, id);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  const Alias alias;
  return hipStreamGetCaptureInfo_v2(stream, status);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* nodes,
                                              size_t count, unsigned flags) {
  return call([&] {
    requireFlags(flags, hipStreamSetCaptureDependencies);
    updateCaptureDependencies(*findStream(stream), nodes, count, flags);
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return call([&] {
    require(static_cast<unsigned>(at(mode)) <= hipStreamCaptureModeRelaxed);
    std::swap(*mode, thisThread().captureMode);
  });
}
