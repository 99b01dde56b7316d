// Graph nodes that run kernels and host functions, or that order work.
#include "api/graphs/graph_call.h"

namespace {

template <class EventOperation>
EventOperation eventOperation(hipEvent_t handle) {
  return {handle, EventHandles::get(handle, hipErrorInvalidValue)};
}

}  // namespace

hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph,
                                 const hipGraphNode_t* dependencies, size_t count,
                                 const hipKernelNodeParams* kernel) {
  return call([&] { addNode(node, graph, dependencies, count, KernelOperation(at(kernel))); });
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* kernel) {
  return call([&] { setNode(node, KernelOperation(at(kernel))); });
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* kernel) {
  return call([&] { setExecutableNode(executable, node, KernelOperation(at(kernel))); });
}

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams* kernel) {
  return graphCall([&] { at(kernel) = operationOf<KernelOperation>(node).parameters(); });
}

hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          const hipKernelNodeAttrValue* value) {
  return graphCall([&] {
    KernelOperation::Attributes& attributes = operationOf<KernelOperation>(node).attributes;
    require(value);
    if (attribute == hipKernelNodeAttributeCooperative) {
      attributes.cooperative = value->cooperative;
    } else if (attribute == hipKernelNodeAttributePriority) {
      attributes.priority = value->priority;
    } else {
      const hipAccessPolicyWindow& window = value->accessPolicyWindow;
      require(attribute == hipKernelNodeAttributeAccessPolicyWindow && window.hitRatio >= 0 &&
              window.hitRatio <= 1 && window.missProp != hipAccessPropertyPersisting);
      require(window.num_bytes == 0);  // which is every device's accessPolicyMaxWindowSize
      attributes.window = window;
    }
  });
}

hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          hipKernelNodeAttrValue* value) {
  return graphCall([&] {
    const KernelOperation::Attributes& attributes = operationOf<KernelOperation>(node).attributes;
    if (attribute == hipKernelNodeAttributeCooperative) {
      at(value).cooperative = attributes.cooperative;
    } else if (attribute == hipKernelNodeAttributePriority) {
      at(value).priority = attributes.priority;
    } else {
      require(attribute == hipKernelNodeAttributeAccessPolicyWindow);
      at(value).accessPolicyWindow = attributes.window;
    }
  });
}

hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to) {
  return graphCall([&] {
    operationOf<KernelOperation>(to).attributes = operationOf<KernelOperation>(from).attributes;
  });
}

hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph,
                               const hipGraphNode_t* dependencies, size_t count,
                               const hipHostNodeParams* host) {
  return call([&] { addNode(node, graph, dependencies, count, hostOperation(at(host))); });
}

hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams* host) {
  return call([&] { setNode(node, hostOperation(at(host))); });
}

hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                         const hipHostNodeParams* host) {
  return call([&] { setExecutableNode(executable, node, hostOperation(at(host))); });
}

hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams* host) {
  return graphCall([&] { at(host) = operationOf<HostOperation>(node).parameters; });
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph,
                                const hipGraphNode_t* dependencies, size_t count) {
  return call([&] { addNode(node, graph, dependencies, count, EmptyOperation{}); });
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t* node, hipGraph_t graph,
                                      const hipGraphNode_t* dependencies, size_t count,
                                      hipEvent_t event) {
  return call(
      [&] { addNode(node, graph, dependencies, count, eventOperation<RecordOperation>(event)); });
}

hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return call([&] { setNode(node, eventOperation<RecordOperation>(event)); });
}

hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node,
                                               hipEvent_t event) {
  return call([&] { setExecutableNode(executable, node, eventOperation<RecordOperation>(event)); });
}

hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
  return graphCall([&] { at(event) = operationOf<RecordOperation>(node).handle; });
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t* node, hipGraph_t graph,
                                    const hipGraphNode_t* dependencies, size_t count,
                                    hipEvent_t event) {
  return call(
      [&] { addNode(node, graph, dependencies, count, eventOperation<WaitOperation>(event)); });
}

hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return call([&] { setNode(node, eventOperation<WaitOperation>(event)); });
}

hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node,
                                             hipEvent_t event) {
  return call([&] { setExecutableNode(executable, node, eventOperation<WaitOperation>(event)); });
}

hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
  return graphCall([&] { at(event) = operationOf<WaitOperation>(node).handle; });
}

hipError_t hipGraphAddBatchMemOpNode(hipGraphNode_t* node, hipGraph_t graph,
                                     const hipGraphNode_t* dependencies, size_t count,
                                     const hipBatchMemOpNodeParams* batch) {
  return call([&] { addNode(node, graph, dependencies, count, batchOperation(at(batch))); });
}

hipError_t hipGraphBatchMemOpNodeSetParams(hipGraphNode_t node, hipBatchMemOpNodeParams* batch) {
  return call([&] { setNode(node, batchOperation(at(batch))); });
}

hipError_t hipGraphExecBatchMemOpNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                               const hipBatchMemOpNodeParams* batch) {
  return call([&] { setExecutableNode(executable, node, batchOperation(at(batch))); });
}

hipError_t hipGraphBatchMemOpNodeGetParams(hipGraphNode_t node, hipBatchMemOpNodeParams* batch) {
  return graphCall([&] {
    auto& values = operationOf<ValuesOperation>(node);
    at(batch) = {values.context, static_cast<unsigned>(values.steps.size()), values.steps.data(),
                 0};
  });
}
