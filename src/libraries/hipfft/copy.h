#pragma once

#include <hip/hip_runtime_api.h>

#include "layout.h"

namespace chip::hipfft {

// Copies and scales the elements of one layout into another of the same sizes. Between real and
// complex elements, imaginary parts are zero or are dropped.
void enqueueCopy(const void* source, Layout from, void* destination, Layout to, double scale,
                 bool isDouble, hipStream_t stream);

}  // namespace chip::hipfft
