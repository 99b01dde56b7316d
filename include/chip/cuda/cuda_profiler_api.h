// Marks for NVIDIA's profiler. With none attached they succeed and do nothing, unlike HIP's.
#pragma once

#include "cuda_runtime_api.h"

static inline cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
static inline cudaError_t cudaProfilerStop(void) { return cudaSuccess; }
