// CUDA's eight-bit floats, as other names for HIP's.
#pragma once

#include <hip/hip_fp8.h>

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "names/fp8.h"
