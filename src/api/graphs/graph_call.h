// The boundary for calls that read or change graphs.
#pragma once

#include "api/call.h"
#include "core/graphs/graph.h"
#include "core/graphs/node_editing.h"

namespace chip::api {

template <class Body>
hipError_t graphCall(Body body, hipError_t afterExit = hipErrorDeinitialized,
                     const char* name = __builtin_FUNCTION()) {
  const auto locked = [&] {
    const auto lock = core::lockGraphs();
    body();
  };
  return call(locked, afterExit, name);
}

// The caller holds the lock. Refuses a node of another type.
template <class Type>
Type& operationOf(hipGraphNode_t node) {
  return at(std::get_if<Type>(&Graph::nodeAt(node).operation));
}

}  // namespace chip::api
