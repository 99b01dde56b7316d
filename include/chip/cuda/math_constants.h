// CUDA's constants, as other names for HIP's.
#pragma once

#include <hip/hip_math_constants.h>

#include "names/constants.h"
