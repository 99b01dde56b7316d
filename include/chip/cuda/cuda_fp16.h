// HIP's half precision has CUDA's names.
#pragma once

#include <hip/hip_fp16.h>
