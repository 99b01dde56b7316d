// A graph as the program builds it. Graphs, nodes and captures are all guarded by lockGraphs().
#pragma once

#include <span>

#include "core/graphs/operation.h"
#include "core/graphs/user_object.h"

namespace chip::core {

// Nothing waits for a device or builds a kernel while it holds this.
std::unique_lock<std::recursive_mutex> lockGraphs();

struct Node {
  Graph* graph;
  Operation operation;
  hipGraphNode_t handle = nullptr;
  hipGraphNode_t original = nullptr;  // the node that it is a clone of
  std::vector<Node*> dependencies;
  std::vector<Node*> dependents;
};

class Graph : public std::enable_shared_from_this<Graph> {
 public:
  Graph();
  ~Graph();
  Graph(const Graph&) = delete;

  static Graph& at(hipGraph_t handle);
  static Node& nodeAt(hipGraphNode_t handle);

  hipGraph_t handle() const { return handle_; }
  // In the order they were added.
  const std::vector<std::unique_ptr<Node>>& nodes() const { return nodes_; }
  // Refuses nodes of another graph, and one that is named twice.
  std::vector<Node*> ownNodes(const hipGraphNode_t* handles, size_t count) const;

  Node& add(Operation operation, std::span<Node* const> dependencies);
  void remove(Node& node);
  // Either all the edges change, or none.
  void addEdges(const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count);
  void removeEdges(const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count);

  std::unique_ptr<Graph> clone() const;
  bool managesMemory() const;
  // Each node after those that it depends on. Refuses a cycle.
  std::vector<const Node*> sorted() const;

  // With how many references the graph holds to each.
  std::map<std::shared_ptr<UserObject>, uint64_t> userObjects;
  // The program may destroy neither of these, nor remove a node that a capture may depend on.
  bool isChild = false;
  bool isCapturedInto = false;
  // Live while an executable of a graph with memory nodes exists. A second is refused, as both
  // would use the same addresses.
  std::weak_ptr<void> memoryClaim;

 private:
  using Edge = std::pair<Node*, Node*>;
  std::vector<Edge> edgesOf(const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count,
                            bool exist) const;

  hipGraph_t handle_;
  std::vector<std::unique_ptr<Node>> nodes_;
  size_t memoryNodes_ = 0;
  std::set<const GraphMemory*> freed_;
};

// A node that runs a clone of the graph.
ChildOperation childOf(const Graph& graph);

// Graphviz's DOT, with the detail that hipGraphDebugDotFlags ask for.
std::string toDot(const Graph& graph, unsigned flags);

}  // namespace chip::core
