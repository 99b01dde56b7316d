// The four things that a program does with a node of any type.
#pragma once

#include "api/graph_call.h"

namespace chip::api {

// These take the graphs' lock themselves, so that describing an operation, which may set up a
// module, happens outside it.
void addNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies,
             size_t count, Operation operation);
void setNode(hipGraphNode_t node, Operation operation);
void setExecutableNode(hipGraphExec_t executable, hipGraphNode_t node, Operation operation);

// The caller holds the lock. Refuses a node of another type.
template <class Type>
Type& operationOf(hipGraphNode_t node) {
  return at(std::get_if<Type>(&Graph::nodeAt(node).operation));
}

}  // namespace chip::api
