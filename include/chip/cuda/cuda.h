// The common part of CUDA's driver API, as other names for HIP's.
#pragma once

#include <hip/hip_runtime_api.h>

#include "names/driver.h"

#define __cuda_cuda_h__
#define CUDA_VERSION 12000
