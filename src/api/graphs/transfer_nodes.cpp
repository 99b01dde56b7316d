// Graph nodes that copy and set memory.
#include "api/graphs/graph_call.h"
#include "core/graphs/copy_forms.h"

namespace {

CopyOperation nonEmpty(CopyOperation operation) {
  require(!isEmpty(operation.copy.extent));
  return operation;
}

}  // namespace

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph,
                                 const hipGraphNode_t* dependencies, size_t count,
                                 const hipMemcpy3DParms* copy) {
  return call([&] { addNode(node, graph, dependencies, count, volumeCopy(at(copy))); });
}

hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* copy) {
  return call([&] { setNode(node, volumeCopy(at(copy))); });
}

hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           hipMemcpy3DParms* copy) {
  return call([&] { setExecutableNode(executable, node, volumeCopy(at(copy))); });
}

hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms* copy) {
  return graphCall([&] { at(copy) = operationOf<CopyOperation>(node).parameters; });
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph,
                                   const hipGraphNode_t* dependencies, size_t count, void* to,
                                   const void* from, size_t bytes, hipMemcpyKind kind) {
  return call([&] {
    addNode(node, graph, dependencies, count, nonEmpty(linearCopy(to, from, bytes, kind)));
  });
}

hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void* to, const void* from,
                                         size_t bytes, hipMemcpyKind kind) {
  return call([&] { setNode(node, nonEmpty(linearCopy(to, from, bytes, kind))); });
}

hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node,
                                             void* to, const void* from, size_t bytes,
                                             hipMemcpyKind kind) {
  return call(
      [&] { setExecutableNode(executable, node, nonEmpty(linearCopy(to, from, bytes, kind))); });
}

hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t* node, hipGraph_t graph,
                                         const hipGraphNode_t* dependencies, size_t count,
                                         const void* symbol, const void* from, size_t bytes,
                                         size_t offset, hipMemcpyKind kind) {
  return call([&] {
    addNode(node, graph, dependencies, count,
            nonEmpty(copyToSymbol(symbol, from, bytes, offset, kind)));
  });
}

hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node, const void* symbol,
                                               const void* from, size_t bytes, size_t offset,
                                               hipMemcpyKind kind) {
  return call([&] { setNode(node, nonEmpty(copyToSymbol(symbol, from, bytes, offset, kind))); });
}

hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                                   const void* symbol, const void* from,
                                                   size_t bytes, size_t offset,
                                                   hipMemcpyKind kind) {
  return call([&] {
    setExecutableNode(executable, node, nonEmpty(copyToSymbol(symbol, from, bytes, offset, kind)));
  });
}

hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t* node, hipGraph_t graph,
                                           const hipGraphNode_t* dependencies, size_t count,
                                           void* to, const void* symbol, size_t bytes,
                                           size_t offset, hipMemcpyKind kind) {
  return call([&] {
    addNode(node, graph, dependencies, count,
            nonEmpty(copyFromSymbol(to, symbol, bytes, offset, kind)));
  });
}

hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void* to, const void* symbol,
                                                 size_t bytes, size_t offset, hipMemcpyKind kind) {
  return call([&] { setNode(node, nonEmpty(copyFromSymbol(to, symbol, bytes, offset, kind))); });
}

hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                                     void* to, const void* symbol, size_t bytes,
                                                     size_t offset, hipMemcpyKind kind) {
  return call([&] {
    setExecutableNode(executable, node, nonEmpty(copyFromSymbol(to, symbol, bytes, offset, kind)));
  });
}

hipError_t hipDrvGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph,
                                    const hipGraphNode_t* dependencies, size_t count,
                                    const HIP_MEMCPY3D* copy, hipCtx_t) {
  return call([&] { addNode(node, graph, dependencies, count, driverCopy(at(copy))); });
}

hipError_t hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node, const HIP_MEMCPY3D* copy) {
  return call([&] { setNode(node, driverCopy(at(copy))); });
}

hipError_t hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                              const HIP_MEMCPY3D* copy, hipCtx_t) {
  return call([&] { setExecutableNode(executable, node, driverCopy(at(copy))); });
}

hipError_t hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t node, HIP_MEMCPY3D* copy) {
  return graphCall([&] { at(copy) = driverFormOf(operationOf<CopyOperation>(node)); });
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph,
                                 const hipGraphNode_t* dependencies, size_t count,
                                 const hipMemsetParams* fill) {
  return call([&] { addNode(node, graph, dependencies, count, fillOperation(at(fill))); });
}

hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams* fill) {
  return call([&] { setNode(node, fillOperation(at(fill))); });
}

hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemsetParams* fill) {
  return call([&] { setExecutableNode(executable, node, fillOperation(at(fill))); });
}

hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams* fill) {
  return graphCall([&] { at(fill) = parametersOf(operationOf<FillOperation>(node)); });
}

hipError_t hipDrvGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph,
                                    const hipGraphNode_t* dependencies, size_t count,
                                    const HIP_MEMSET_NODE_PARAMS* fill, hipCtx_t) {
  return call([&] { addNode(node, graph, dependencies, count, driverFill(at(fill))); });
}

hipError_t hipDrvGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                              const HIP_MEMSET_NODE_PARAMS* fill, hipCtx_t) {
  return call([&] { setExecutableNode(executable, node, driverFill(at(fill))); });
}
