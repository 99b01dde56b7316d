// Instantiating graphs, and launching and updating the result.
#include <cstdio>

#include "api/call.h"
#include "core/graphs/capture.h"
#include "core/graphs/executable.h"

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                        unsigned long long flags) {
  return call([&] {
    hipGraphExec_t& result = cleared(executable);
    require(!(flags & hipGraphInstantiateFlagDeviceLaunch), hipErrorNotSupported);
    requireFlags(flags, hipGraphInstantiateFlagAutoFreeOnLaunch | hipGraphInstantiateFlagUpload |
                            hipGraphInstantiateFlagUseNodePriority);
    result = ExecutableHandles::add(
        std::make_shared<Executable>(graph, flags & ~hipGraphInstantiateFlagUpload));
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                               hipGraphNode_t* errorNode, char* logBuffer, size_t logBytes) {
  const Alias alias;
  const hipError_t code = hipGraphInstantiateWithFlags(executable, graph, 0);
  setIfWanted(errorNode, nullptr);
  if (logBuffer) std::snprintf(logBuffer, logBytes, "%s", code ? hipGetErrorString(code) : "");
  return code;
}

hipError_t hipGraphInstantiateWithParams(hipGraphExec_t* executable, hipGraph_t graph,
                                         hipGraphInstantiateParams* parameters) {
  return call([&] {
    const hipError_t code = hipGraphInstantiateWithFlags(executable, graph, at(parameters).flags);
    parameters->errNode_out = nullptr;
    parameters->result_out = code ? hipGraphInstantiateError : hipGraphInstantiateSuccess;
    return code;
  });
}

hipError_t hipGraphExecGetFlags(hipGraphExec_t executable, unsigned long long* flags) {
  return call([&] { at(flags) = ExecutableHandles::get(executable)->flags(); });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return release([&] { ExecutableHandles::remove(executable); });
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return call([&] { ExecutableHandles::get(executable)->launch(*streamOutsideCapture(stream)); });
}

// Instantiating has built the kernels, and nothing else can be done ahead.
hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) {
  return call([&] {
    ExecutableHandles::get(executable);
    findStream(stream);
  });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                              hipGraphNode_t* errorNode, hipGraphExecUpdateResult* result) {
  return call([&] {
    require(errorNode && result);
    *errorNode = nullptr;
    *result = hipGraphExecUpdateError;
    const Executable::Difference difference = ExecutableHandles::get(executable)->update(graph);
    *errorNode = difference.node;
    *result = difference.result;
    require(!difference.result, hipErrorGraphExecUpdateFailure);
  });
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node,
                                  unsigned enabled) {
  return call([&] { ExecutableHandles::get(executable)->setEnabled(node, enabled); });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node,
                                  unsigned* enabled) {
  return call([&] { at(enabled) = ExecutableHandles::get(executable)->isEnabled(node); });
}
