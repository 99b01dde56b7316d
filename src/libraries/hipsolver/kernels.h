// The factorisations beyond LU. Like hipBLAS's kernels, they check nothing.
#pragma once

#include "libraries/hipblas/kernels/kernels.h"

namespace chip::hipsolver {

using namespace blas;

// cholesky.hip: replaces the lower triangle by L, where a = L L'. `info` must hold zeros.
void factorCholesky(const Call&, const Matrix& a, int* info);

// reflectors.hip. Reflector j is 1 - tau[j] v v', where v is column j of `vectors` from the
// diagonal down, and its first element is taken to be one. Q is their product.
// Finds the reflector whose adjoint turns a column into a real multiple of the first unit vector.
void makeReflector(const Call&, const Matrix& column, const Operand& tau);
// c = Q c, or Q' c
void reflectColumns(const Call&, const Matrix& vectors, const Operand& tau, bool isAdjoint,
                    const Matrix& c);
// c = c Q, or c Q'
void reflectRows(const Call&, const Matrix& vectors, const Operand& tau, bool isAdjoint,
                 const Matrix& c);
void factorQr(const Call&, const Matrix& a, const Operand& tau);

// eigenvalues.hip: of a Hermitian matrix, in rising order. `vectors` may be a's memory, or empty.
void findEigenvalues(const Call&, const Matrix& a, const Operand& values, const Matrix& vectors,
                     int* info);

}  // namespace chip::hipsolver
