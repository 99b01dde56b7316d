// Adds and changes nodes of any type. These take the graphs' lock themselves, so that describing
// an operation, which may set up a module, happens outside it.
#pragma once

#include "core/graphs/graph.h"

namespace chip::core {

void addNode(hipGraphNode_t* node, hipGraph_t handle, const hipGraphNode_t* dependencies,
             size_t count, Operation operation);
void setNode(hipGraphNode_t node, Operation operation);
void setExecutableNode(hipGraphExec_t executable, hipGraphNode_t node, Operation operation);

}  // namespace chip::core
