#pragma once

#include <hip/hip_runtime_api.h>

// values[i] = values[i] * 3 + i. The count is a multiple of 256.
void launchAddIndex(hipStream_t stream, unsigned* values, size_t count);
