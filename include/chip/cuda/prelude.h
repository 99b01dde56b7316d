// cucc includes this ahead of every source, as nvcc does cuda_runtime.h.
#pragma once

#if defined(__HIP__)
#include "cuda_runtime.h"

// HIP lacks it. These are templates, so that a program's own for old GPUs take precedence.
template <int = 0>
__CHIP_INLINE int __dp4a(int a, int b, int sum) {
  return __builtin_amdgcn_sdot4(a, b, sum, false);
}
template <int = 0>
__CHIP_INLINE unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return __builtin_amdgcn_udot4(a, b, sum, false);
}

// Only now: the C and C++ libraries take it to mean NVIDIA's own front end.
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#endif
