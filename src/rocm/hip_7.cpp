// Where libamdhip64.so.7 differs from .so.6.
//
// HIP 7 gave the driver-style memset nodes hipMemsetParams in place of HIP_MEMSET_NODE_PARAMS.
// AMD's notes say that hipMemsetParams was also reordered, but its headers keep the order of HIP 6.
#include <hip/hip_runtime_api.h>

#include <string_view>

#include "rocm/forward.h"

// These have HIP 7's types, which clash with the header's, so each gets its symbol by hand.
#define CHIP_IN_LIBCHIP(function) \
  extern decltype(::function) function __asm__(CHIP_SECOND_NAME(function))
#define CHIP_EXPORTED_AS(function) __asm__(#function) HIP_PUBLIC_API

namespace hip_6 {
CHIP_IN_LIBCHIP(hipDriverGetVersion);
CHIP_IN_LIBCHIP(hipDrvGraphAddMemsetNode);
CHIP_IN_LIBCHIP(hipDrvGraphExecMemsetNodeSetParams);
CHIP_IN_LIBCHIP(hipGetProcAddress);
}  // namespace hip_6

namespace hip_7 {

hipError_t addMemsetNode(hipGraphNode_t*, hipGraph_t, const hipGraphNode_t*, size_t,
                         const hipMemsetParams*, hipCtx_t)
    CHIP_EXPORTED_AS(hipDrvGraphAddMemsetNode);
hipError_t setMemsetNode(hipGraphExec_t, hipGraphNode_t, const hipMemsetParams*, hipCtx_t)
    CHIP_EXPORTED_AS(hipDrvGraphExecMemsetNodeSetParams);
hipError_t driverVersion(int*) CHIP_EXPORTED_AS(hipDriverGetVersion);
hipError_t runtimeVersion(int*) CHIP_EXPORTED_AS(hipRuntimeGetVersion);
hipError_t addressOf(const char*, void**, int, uint64_t, hipDriverProcAddressQueryResult*)
    CHIP_EXPORTED_AS(hipGetProcAddress);

// Null stays null, for libCHIP to refuse.
static const HIP_MEMSET_NODE_PARAMS* converted(const hipMemsetParams* fill,
                                               HIP_MEMSET_NODE_PARAMS&& storage = {}) {
  if (!fill) return nullptr;
  storage = {fill->dst, fill->pitch, fill->value, fill->elementSize, fill->width, fill->height};
  return &storage;
}

hipError_t addMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* dependencies,
                         size_t count, const hipMemsetParams* fill, hipCtx_t context) {
  return hip_6::hipDrvGraphAddMemsetNode(node, graph, dependencies, count, converted(fill),
                                         context);
}

hipError_t setMemsetNode(hipGraphExec_t executable, hipGraphNode_t node,
                         const hipMemsetParams* fill, hipCtx_t context) {
  return hip_6::hipDrvGraphExecMemsetNodeSetParams(executable, node, converted(fill), context);
}

hipError_t driverVersion(int* version) {
  const hipError_t code = hip_6::hipDriverGetVersion(version);
  if (code == hipSuccess) *version = 7'00'00000;
  return code;
}

hipError_t runtimeVersion(int* version) { return driverVersion(version); }

hipError_t addressOf(const char* name, void** address, int version, uint64_t flags,
                     hipDriverProcAddressQueryResult* status) {
  const hipError_t code = hip_6::hipGetProcAddress(name, address, version, flags, status);
  const auto replace = [&](std::string_view changed, auto* function) {
    if (code == hipSuccess && name == changed) *address = reinterpret_cast<void*>(function);
  };
  replace("hipDrvGraphAddMemsetNode", addMemsetNode);
  replace("hipDrvGraphExecMemsetNodeSetParams", setMemsetNode);
  replace("hipDriverGetVersion", driverVersion);
  replace("hipRuntimeGetVersion", runtimeVersion);
  replace("hipGetProcAddress", addressOf);
  return code;
}

}  // namespace hip_7
