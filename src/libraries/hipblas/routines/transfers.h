// Copies between the host and the device, of elements of any size.
#pragma once

#include <optional>

#include "libraries/hipblas/core/call.h"

namespace chip::blas {

// Without a stream, they wait for the copy.
CHIP_BLAS_SHARED void transferMatrix(Index rows, Index columns, Index elementSize, const void* from,
                                     Index fromStep, void* to, Index toStep,
                                     std::optional<hipStream_t> stream = {});

inline void transferVector(Index n, Index elementSize, const void* from, Index fromStep, void* to,
                           Index toStep, std::optional<hipStream_t> stream = {}) {
  transferMatrix(1, n, elementSize, from, fromStep, to, toStep, stream);
}

}  // namespace chip::blas
