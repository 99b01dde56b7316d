// CUDA's runtime API and kernel language, as other names for HIP's.
#pragma once

#include <hip/hip_runtime.h>

#include "cuda_runtime_api.h"
