#include "core/graphs/graph.h"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace chip::core {
namespace {

using GraphHandles = Handles<Graph, hipGraph_t>;
using NodeHandles = Handles<Node, hipGraphNode_t>;

struct GraphLock : std::recursive_mutex {};

bool isMemoryNode(const Operation& operation) {
  return std::holds_alternative<AllocateOperation>(operation) ||
         std::holds_alternative<FreeOperation>(operation);
}

void link(Node& from, Node& to) {
  from.dependents.push_back(&to);
  to.dependencies.push_back(&from);
}

template <class T>
bool hasDuplicates(std::vector<T> items) {
  std::ranges::sort(items);
  return std::ranges::adjacent_find(items) != items.end();
}

}  // namespace

std::unique_lock<std::recursive_mutex> lockGraphs() {
  return std::unique_lock<std::recursive_mutex>(immortal<GraphLock>());
}

Graph::Graph() : handle_(GraphHandles::addUnowned(*this)) {}

Graph::~Graph() {
  const auto lock = lockGraphs();
  GraphHandles::forget(handle_);
  for (const std::unique_ptr<Node>& node : nodes_) NodeHandles::forget(node->handle);
}

Graph& Graph::at(hipGraph_t handle) { return *GraphHandles::get(handle); }

Node& Graph::nodeAt(hipGraphNode_t handle) { return *NodeHandles::get(handle); }

std::vector<Node*> Graph::ownNodes(const hipGraphNode_t* handles, size_t count) const {
  require(handles || count == 0);
  std::vector<Node*> nodes;
  for (hipGraphNode_t handle : std::span(handles, count)) {
    nodes.push_back(&nodeAt(handle));
    require(nodes.back()->graph == this);
  }
  require(!hasDuplicates(nodes));
  return nodes;
}

Node& Graph::add(Operation operation, std::span<Node* const> dependencies) {
  if (const auto* free = std::get_if<FreeOperation>(&operation))
    require(freed_.insert(free->memory.get()).second);
  auto added = std::make_unique<Node>(this, std::move(operation));
  added->handle = NodeHandles::addUnowned(*added);
  Node& node = *nodes_.emplace_back(std::move(added));
  memoryNodes_ += isMemoryNode(node.operation);
  for (Node* dependency : dependencies) link(*dependency, node);
  return node;
}

void Graph::remove(Node& node) {
  require(!isCapturedInto, hipErrorIllegalState);
  require(!managesMemory(), hipErrorNotSupported);
  for (Node* dependency : node.dependencies) std::erase(dependency->dependents, &node);
  for (Node* dependent : node.dependents) std::erase(dependent->dependencies, &node);
  NodeHandles::forget(node.handle);
  nodes_.erase(std::ranges::find(nodes_, &node, &std::unique_ptr<Node>::get));
}

std::vector<Graph::Edge> Graph::edgesOf(const hipGraphNode_t* from, const hipGraphNode_t* to,
                                        size_t count, bool exist) const {
  require((from && to) || count == 0);
  std::vector<Edge> edges;
  for (size_t i = 0; i < count; ++i) {
    const std::vector<Node*> ends = ownNodes(std::array{from[i], to[i]}.data(), 2);
    const bool searchesDependents = ends[0]->dependents.size() < ends[1]->dependencies.size();
    const bool found = searchesDependents ? std::ranges::count(ends[0]->dependents, ends[1])
                                          : std::ranges::count(ends[1]->dependencies, ends[0]);
    require(found == exist);
    edges.emplace_back(ends[0], ends[1]);
  }
  require(!hasDuplicates(edges));
  return edges;
}

void Graph::addEdges(const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count) {
  for (const auto& [first, second] : edgesOf(from, to, count, false)) link(*first, *second);
}

void Graph::removeEdges(const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count) {
  require(count == 0 || !managesMemory(), hipErrorNotSupported);
  for (const auto& [first, second] : edgesOf(from, to, count, true)) {
    std::erase(first->dependents, second);
    std::erase(second->dependencies, first);
  }
}

bool Graph::managesMemory() const { return memoryNodes_ > 0; }

std::unique_ptr<Graph> Graph::clone() const {
  if (managesMemory())
    refuse(hipErrorNotSupported,
           "a graph with allocation or free nodes cannot be cloned or embedded");
  auto copy = std::make_unique<Graph>();
  copy->userObjects = userObjects;
  std::unordered_map<const Node*, Node*> clones;
  for (const std::unique_ptr<Node>& node : nodes_) {
    const auto* child = std::get_if<ChildOperation>(&node->operation);
    Node& clone = copy->add(child ? childOf(*child->graph) : node->operation, {});
    clone.original = node->handle;
    clones[node.get()] = &clone;
  }
  for (const std::unique_ptr<Node>& node : nodes_) {
    for (const Node* dependency : node->dependencies)
      link(*clones[dependency], *clones[node.get()]);
  }
  return copy;
}

// Of the nodes that are ready, the oldest goes first: so a capture replays in the program's order.
std::vector<const Node*> Graph::sorted() const {
  std::unordered_map<const Node*, size_t> indexOf;
  std::vector<size_t> unmet;
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (size_t index = 0; index < nodes_.size(); ++index) {
    indexOf[nodes_[index].get()] = index;
    unmet.push_back(nodes_[index]->dependencies.size());
    if (unmet.back() == 0) ready.push(index);
  }
  std::vector<const Node*> order;
  while (!ready.empty()) {
    order.push_back(nodes_[ready.top()].get());
    ready.pop();
    for (const Node* dependent : order.back()->dependents) {
      if (const size_t index = indexOf[dependent]; --unmet[index] == 0) ready.push(index);
    }
  }
  if (order.size() != nodes_.size()) refuse(hipErrorInvalidValue, "the graph has a cycle");
  return order;
}

ChildOperation childOf(const Graph& graph) {
  ChildOperation child{graph.clone()};
  child.graph->isChild = true;
  return child;
}

}  // namespace chip::core
