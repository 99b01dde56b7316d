// LU for both hipBLAS and hipSOLVER: by LAPACK on a CPU, else by the kernels of the same arguments.
#pragma once

#include "libraries/hipblas/routines/arguments.h"

namespace chip::blas {

CHIP_BLAS_SHARED void factorWithPivots(const Call&, const Matrix& a, In pivots, int* info);
CHIP_BLAS_SHARED void solveWithPivots(const Call&, Operation, const Matrix& factors, In pivots,
                                      const Matrix& b);

}  // namespace chip::blas
