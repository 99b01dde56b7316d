// Child and allocation nodes, and the calls that take a node of any type.
#include "api/graphs/graph_call.h"
#include "core/graphs/executable.h"

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph,
                                     const hipGraphNode_t* dependencies, size_t count,
                                     hipGraph_t child) {
  return graphCall([&] { addNode(node, graph, dependencies, count, childOf(Graph::at(child))); });
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t* child) {
  return graphCall([&] { at(child) = operationOf<ChildOperation>(node).graph->handle(); });
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                               hipGraph_t child) {
  return call([&] { ExecutableHandles::get(executable)->updateChild(node, child); });
}

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph,
                                   const hipGraphNode_t* dependencies, size_t count,
                                   hipMemAllocNodeParams* parameters) {
  return call([&] {
    const AllocateOperation operation = allocateOperation(at(parameters));
    addNode(node, graph, dependencies, count, operation);
    parameters->dptr = operation.memory->start();
  });
}

hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams* parameters) {
  return graphCall([&] {
    const auto& operation = operationOf<AllocateOperation>(node);
    at(parameters) = {operation.properties, operation.access.data(), operation.access.size(),
                      operation.bytes, operation.memory->start()};
  });
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph,
                                  const hipGraphNode_t* dependencies, size_t count, void* pointer) {
  return call([&] { addNode(node, graph, dependencies, count, freeOperation(pointer)); });
}

hipError_t hipDrvGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph,
                                     const hipGraphNode_t* dependencies, size_t count,
                                     hipDeviceptr_t pointer) {
  const Alias alias;
  return hipGraphAddMemFreeNode(node, graph, dependencies, count, pointer);
}

hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void* pointer) {
  return graphCall(
      [&] { at(static_cast<void**>(pointer)) = operationOf<FreeOperation>(node).memory->start(); });
}

hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph,
                           const hipGraphNode_t* dependencies, size_t count,
                           hipGraphNodeParams* any) {
  return call([&] {
    switch (at(any).type) {
      case hipGraphNodeTypeKernel:
        return hipGraphAddKernelNode(node, graph, dependencies, count, &any->kernel);
      case hipGraphNodeTypeMemcpy:
        return hipGraphAddMemcpyNode(node, graph, dependencies, count, &any->memcpy.copyParams);
      case hipGraphNodeTypeMemset:
        return hipGraphAddMemsetNode(node, graph, dependencies, count, &any->memset);
      case hipGraphNodeTypeHost:
        return hipGraphAddHostNode(node, graph, dependencies, count, &any->host);
      case hipGraphNodeTypeWaitEvent:
        return hipGraphAddEventWaitNode(node, graph, dependencies, count, any->eventWait.event);
      case hipGraphNodeTypeEventRecord:
        return hipGraphAddEventRecordNode(node, graph, dependencies, count, any->eventRecord.event);
      case hipGraphNodeTypeGraph:
        return hipGraphAddChildGraphNode(node, graph, dependencies, count, any->graph.graph);
      case hipGraphNodeTypeMemAlloc:
        return hipGraphAddMemAllocNode(node, graph, dependencies, count, &any->alloc);
      case hipGraphNodeTypeMemFree:
        return hipGraphAddMemFreeNode(node, graph, dependencies, count, any->free.dptr);
      case hipGraphNodeTypeEmpty:
        return hipGraphAddEmptyNode(node, graph, dependencies, count);
      default:
        return hipErrorInvalidValue;
    }
  });
}

hipError_t hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams* any) {
  return call([&] {
    switch (at(any).type) {
      case hipGraphNodeTypeKernel:
        return hipGraphKernelNodeSetParams(node, &any->kernel);
      case hipGraphNodeTypeMemcpy:
        return hipGraphMemcpyNodeSetParams(node, &any->memcpy.copyParams);
      case hipGraphNodeTypeMemset:
        return hipGraphMemsetNodeSetParams(node, &any->memset);
      case hipGraphNodeTypeHost:
        return hipGraphHostNodeSetParams(node, &any->host);
      case hipGraphNodeTypeWaitEvent:
        return hipGraphEventWaitNodeSetEvent(node, any->eventWait.event);
      case hipGraphNodeTypeEventRecord:
        return hipGraphEventRecordNodeSetEvent(node, any->eventRecord.event);
      case hipGraphNodeTypeGraph:
        return graphCall([&] { setNode(node, childOf(Graph::at(any->graph.graph))); });
      default:
        return hipErrorInvalidValue;
    }
  });
}

hipError_t hipGraphExecNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                     hipGraphNodeParams* any) {
  return call([&] {
    switch (at(any).type) {
      case hipGraphNodeTypeKernel:
        return hipGraphExecKernelNodeSetParams(executable, node, &any->kernel);
      case hipGraphNodeTypeMemcpy:
        return hipGraphExecMemcpyNodeSetParams(executable, node, &any->memcpy.copyParams);
      case hipGraphNodeTypeMemset:
        return hipGraphExecMemsetNodeSetParams(executable, node, &any->memset);
      case hipGraphNodeTypeHost:
        return hipGraphExecHostNodeSetParams(executable, node, &any->host);
      case hipGraphNodeTypeWaitEvent:
        return hipGraphExecEventWaitNodeSetEvent(executable, node, any->eventWait.event);
      case hipGraphNodeTypeEventRecord:
        return hipGraphExecEventRecordNodeSetEvent(executable, node, any->eventRecord.event);
      case hipGraphNodeTypeGraph:
        return hipGraphExecChildGraphNodeSetParams(executable, node, any->graph.graph);
      default:
        return hipErrorInvalidValue;
    }
  });
}
