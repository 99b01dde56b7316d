// Shorthand for building graphs.
#pragma once

#include "conformance/fixture.h"

using Nodes = std::vector<hipGraphNode_t>;

template <class... Parameters, class... Arguments>
hipGraphNode_t add(hipError_t (*call)(hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t,
                                      Parameters...),
                   hipGraph_t graph, const Nodes& after, Arguments&&... arguments) {
  hipGraphNode_t node = nullptr;
  must(call(&node, graph, after.data(), after.size(), arguments...));
  return node;
}

template <class Handle>
Nodes listed(hipError_t (*call)(Handle, hipGraphNode_t*, size_t*),
             std::type_identity_t<Handle> handle) {
  size_t count = 0;
  must(call(handle, nullptr, &count));
  Nodes nodes(count);
  must(call(handle, nodes.data(), &count));
  return nodes;
}

// The parameters of a node that runs addTo.
struct Adding {
  int* counter;
  int amount;
  void* arguments[2] = {&counter, &amount};
  hipKernelNodeParams parameters{1, nullptr, reinterpret_cast<void*>(addTo), 1, arguments, 0};

  operator const hipKernelNodeParams*() const { return &parameters; }
};

inline hipMemAllocNodeParams allocating(size_t bytes) {
  return {.poolProps = {.allocType = hipMemAllocationTypePinned,
                        .location = {hipMemLocationTypeDevice, 0}},
          .bytesize = bytes};
}
