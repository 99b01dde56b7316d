#include "core/graphs/node_editing.h"

#include "core/graphs/executable.h"

namespace chip::core {
namespace {

// A new kernel keeps the node's attributes. It runs on the current device, like a new node.
void inherit(Operation& fresh, const Operation& old) {
  require(fresh.index() == old.index());
  if (auto* kernel = std::get_if<KernelOperation>(&fresh))
    kernel->attributes = std::get<KernelOperation>(old).attributes;
}

}  // namespace

void addNode(hipGraphNode_t* node, hipGraph_t handle, const hipGraphNode_t* dependencies,
             size_t count, Operation operation) {
  require(node);
  const auto lock = lockGraphs();
  Graph& graph = Graph::at(handle);
  *node = graph.add(std::move(operation), graph.ownNodes(dependencies, count)).handle;
}

void setNode(hipGraphNode_t node, Operation operation) {
  const auto lock = lockGraphs();
  Operation& old = Graph::nodeAt(node).operation;
  inherit(operation, old);
  old = operation;  // not moved: see KernelArguments
}

void setExecutableNode(hipGraphExec_t executable, hipGraphNode_t node, Operation operation) {
  ExecutableHandles::get(executable)->updateNode(node, std::move(operation));
}

}  // namespace chip::core
