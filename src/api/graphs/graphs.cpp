// Graphs: their shape, and the user objects that they hold.
#include <algorithm>

#include "api/graphs/graph_call.h"
#include "support/files.h"

namespace {

// A null array asks for the count. Unused entries are set to null.
void giveNodes(const std::vector<hipGraphNode_t>& nodes, hipGraphNode_t* array, size_t* count) {
  const size_t capacity = array ? at(count) : 0;
  for (size_t i = 0; i < capacity; ++i) array[i] = i < nodes.size() ? nodes[i] : nullptr;
  at(count) = array ? std::min(capacity, nodes.size()) : nodes.size();
}

template <class Nodes>
std::vector<hipGraphNode_t> handlesOf(const Nodes& nodes, bool rootsOnly = false) {
  std::vector<hipGraphNode_t> handles;
  for (const auto& node : nodes) {
    if (!rootsOnly || node->dependencies.empty()) handles.push_back(node->handle);
  }
  return handles;
}

}  // namespace

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned flags) {
  return graphCall([&] {
    hipGraph_t& result = cleared(graph);
    require(flags == 0);
    result = (new Graph)->handle();
  });
}

hipError_t hipGraphDestroy(hipGraph_t handle) {
  const auto destroy = [&] {
    Graph& graph = Graph::at(handle);
    require(!graph.isChild && !graph.isCapturedInto, hipErrorIllegalState);
    delete &graph;
  };
  return graphCall(destroy, hipSuccess);
}

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t original) {
  return graphCall([&] {
    hipGraph_t& result = cleared(clone);
    result = Graph::at(original).clone().release()->handle();
  });
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t* result, hipGraphNode_t original,
                                   hipGraph_t clone) {
  return graphCall([&] {
    const auto& nodes = Graph::at(clone).nodes();
    const auto found = std::ranges::find(nodes, Graph::nodeAt(original).handle, &Node::original);
    require(found != nodes.end());
    at(result) = (*found)->handle;
  });
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from,
                                   const hipGraphNode_t* to, size_t count) {
  return graphCall([&] { Graph::at(graph).addEdges(from, to, count); });
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from,
                                      const hipGraphNode_t* to, size_t count) {
  return graphCall([&] { Graph::at(graph).removeEdges(from, to, count); });
}

hipError_t hipGraphDestroyNode(hipGraphNode_t handle) {
  const auto destroy = [&] {
    Node& node = Graph::nodeAt(handle);
    node.graph->remove(node);
  };
  return graphCall(destroy, hipSuccess);
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return graphCall([&] { giveNodes(handlesOf(Graph::at(graph).nodes()), nodes, count); });
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return graphCall([&] { giveNodes(handlesOf(Graph::at(graph).nodes(), true), nodes, count); });
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return graphCall([&] { giveNodes(handlesOf(Graph::nodeAt(node).dependencies), nodes, count); });
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* nodes,
                                         size_t* count) {
  return graphCall([&] { giveNodes(handlesOf(Graph::nodeAt(node).dependents), nodes, count); });
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to,
                            size_t* count) {
  return graphCall([&] {
    require(!from == !to);
    std::vector<hipGraphNode_t> sources, targets;
    for (const std::unique_ptr<Node>& node : Graph::at(graph).nodes()) {
      for (const Node* dependent : node->dependents) {
        sources.push_back(node->handle);
        targets.push_back(dependent->handle);
      }
    }
    size_t capacity = at(count);
    giveNodes(sources, from, &capacity);
    giveNodes(targets, to, count);
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return graphCall([&] { at(type) = typeOf(Graph::nodeAt(node).operation); });
}

hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char* path, unsigned flags) {
  return call([&] {
    require(path);
    auto lock = lockGraphs();
    const std::string dot = toDot(Graph::at(graph), flags);
    lock.unlock();  // the file may be a pipe
    writeFile(path, dot);
  });
}

hipError_t hipUserObjectCreate(hipUserObject_t* object, void* resource, hipHostFn_t destroy,
                               unsigned references, unsigned flags) {
  return graphCall([&] {
    hipUserObject_t& result = cleared(object);
    require(flags == hipUserObjectNoDestructorSync);
    result = UserObject::create(resource, destroy, references);
  });
}

hipError_t hipUserObjectRetain(hipUserObject_t object, unsigned count) {
  return graphCall([&] { userObjectOf(object)->retain(count); });
}

hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned count) {
  return graphCall([&] { userObjectOf(object)->release(count); }, hipSuccess);
}

hipError_t hipGraphRetainUserObject(hipGraph_t handle, hipUserObject_t objectHandle, unsigned count,
                                    unsigned flags) {
  return graphCall([&] {
    Graph& graph = Graph::at(handle);
    const std::shared_ptr<UserObject> object = userObjectOf(objectHandle);
    require(count > 0 && count <= INT_MAX);
    requireFlags(flags, hipGraphUserObjectMove);
    if (flags) object->release(count);
    graph.userObjects[object] += count;
  });
}

hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count) {
  const auto letGo = [&] {
    auto& held = Graph::at(graph).userObjects;
    const auto found = held.find(userObjectOf(object));
    require(found != held.end() && count > 0 && count <= found->second);
    if ((found->second -= count) == 0) held.erase(found);
  };
  return graphCall(letGo, hipSuccess);
}
