// The factorisations beyond LU and QR. Like hipBLAS's kernels, they check nothing.
#pragma once

#include "libraries/hipblas/kernels/kernels.h"

namespace chip::hipsolver {

using namespace blas;

// cholesky.hip: replaces the lower triangle by L, where a = L L'. `info` must hold zeros.
void factorCholesky(const Call&, const Matrix& a, int* info);

// eigenvalues.hip: of a Hermitian matrix, in rising order. `vectors` may be a's memory, or empty.
void findEigenvalues(const Call&, const Matrix& a, const Operand& values, const Matrix& vectors,
                     int* info);

}  // namespace chip::hipsolver
