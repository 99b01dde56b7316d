// CUDA's runtime API, as other names for HIP's.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#include "names/runtime.h"

// Programs test CUDA's include guards, as the samples' much-copied helper_cuda.h does.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

#define CUDART_VERSION 12000
#define CUDART_CB
#define CUDARTAPI

// Not a macro, as programs also give this name to variables.
typedef hipError_t cudaError;

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};

#ifdef __cplusplus
// The forms that CUDA has and HIP lacks.
inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned int flags) {
  return cudaEventCreateWithFlags(event, flags);
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                        unsigned long long flags = 0) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

template <class... Parameters>
cudaError_t cudaLaunchKernel(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, sharedBytes, stream);
}
#else
#undef cudaMallocHost
#define cudaMallocHost hipMallocHost
#endif
