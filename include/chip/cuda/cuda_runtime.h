// CUDA's runtime API and kernel language, as other names for HIP's.
#pragma once

#include <hip/hip_runtime.h>

#include "cuda_runtime_api.h"

#define __CUDA_RUNTIME_H__
// A parameter that is only read is never copied anyway.
#define __grid_constant__
