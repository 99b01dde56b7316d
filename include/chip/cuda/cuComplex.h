// CUDA's complex numbers, as other names for HIP's.
#pragma once

#include <hip/hip_complex.h>

#include "names/complex.h"
