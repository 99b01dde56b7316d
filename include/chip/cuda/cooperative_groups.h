// HIP's cooperative groups have CUDA's names.
#pragma once

#include <hip/hip_cooperative_groups.h>
#if defined(__CUDACC__)
#include <hip/device/wide_tiles.h>
#endif
