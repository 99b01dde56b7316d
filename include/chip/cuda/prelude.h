// cucc includes this ahead of every source, as nvcc does cuda_runtime.h.
#pragma once

#if defined(__HIP__)
#include "cuda_runtime.h"

// Only now: the C and C++ libraries take it to mean NVIDIA's own front end.
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#endif
