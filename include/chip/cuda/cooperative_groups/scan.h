// HIP's cooperative groups have CUDA's names.
#pragma once

#include <hip/hip_cooperative_groups.h>
