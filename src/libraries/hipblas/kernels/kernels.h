// The operations that every routine is made of. Each puts kernels in the call's stream, for every
// member of its batch, and checks nothing. Data whose factor is zero is not read.
#pragma once

#include "libraries/hipblas/core/call.h"

namespace chip::blas {

// vectors.hip
void addScaledVector(const Call&, Scalar alpha, const Matrix& x, const Matrix& y);
void scaleVector(const Call&, Scalar alpha, const Matrix& x);
void copyVector(const Call&, const Matrix& x, const Matrix& y);
void swapVectors(const Call&, const Matrix& x, const Matrix& y);
void rotateVectors(const Call&, const Matrix& x, const Matrix& y, Scalar cosine, Scalar sine);
// `parameters` is rotm's, and must be for a batch of one if it is on the host.
void transformVectors(const Call&, const Matrix& x, const Matrix& y, const Operand& parameters);

// reductions.hip. `results` is on the device, with an element for each member of the batch.
void dotProduct(const Call&, const Matrix& x, const Matrix& y, const Operand& results);
void magnitudeSum(const Call&, const Matrix& x, const Operand& results);
void euclideanNorm(const Call&, const Matrix& x, const Operand& results);
void findExtreme(const Call&, const Matrix& x, bool isLargest, const Operand& results);

// rotations.hip. These run on the host if the scalars are there.
void makeRotation(const Call&, Operand a, Operand b, Operand cosine, Operand sine);
void makeModifiedRotation(const Call&, Operand d1, Operand d2, Operand x1, Operand y1,
                          Operand parameters);

// elements.hip. Only the elements that c stores are written.
// c = alpha a + beta b. The other two need c's columns to be contiguous.
CHIP_BLAS_SHARED void addMatrices(const Call&, Scalar alpha, const Matrix& a, Scalar beta,
                                  const Matrix& b, const Matrix& c);
// c += alpha x y', and if `isTwofold` also the (conjugate) transpose of that.
void addOuterProduct(const Call&, Scalar alpha, const Matrix& x, const Matrix& y, bool isTwofold,
                     const Matrix& c);
// c = a times b, element by element, of dense matrices.
void multiplyElements(const Call&, const Matrix& a, const Matrix& b, const Matrix& c);

inline void copyMatrix(const Call& call, const Matrix& from, const Matrix& to) {
  addMatrices(call, kOne, from, kZero, {}, to);
}

// gemv.hip: y = alpha a x + beta y
void multiplyVector(const Call&, Scalar alpha, const Matrix& a, const Matrix& x, Scalar beta,
                    const Matrix& y);

// symv.hip: the same, where a stores a whole triangle and mirrors it.
void multiplyMirrored(const Call&, Scalar alpha, const Matrix& a, const Matrix& x, Scalar beta,
                      const Matrix& y);

// gemm.hip: c = alpha a b + beta c, for the elements that c stores.
CHIP_BLAS_SHARED void multiply(const Call&, Scalar alpha, const Matrix& a, const Matrix& b,
                               Scalar beta, const Matrix& c);

// narrow_gemm.hip: the same on a matrix unit, for dense operands of half or bfloat16.
inline constexpr Index kLongestNarrowSum = Index{1} << 30;
void multiplyNarrow(const Call&, Scalar alpha, const Matrix& a, const Matrix& b, Scalar beta,
                    const Matrix& c);

// split_sums.hip: c = beta c + the sum of the columns of `parts`, each of which is shaped like c.
void sumParts(const Call&, const Scratch& parts, Scalar beta, const Matrix& c);

// trsm.hip: b = inverse(a) b, where a is triangular.
CHIP_BLAS_SHARED void solveTriangular(const Call&, const Matrix& a, const Matrix& b);

// trsv.hip: the same for one column, in one launch.
void solveForVector(const Call&, const Matrix& a, const Matrix& x);

// lu.hip. With null `pivots`, rows stay in place. `info` has an int for each member of the batch.
CHIP_BLAS_SHARED void factorLu(const Call&, const Matrix& a, const Operand& pivots, int* info);
// b = inverse(a) b, or the same with a's transpose, where `factors` came from factorLu.
CHIP_BLAS_SHARED void solveLu(const Call&, const Matrix& factors, bool isTransposed,
                              const Operand& pivots, const Matrix& b);
// Sets `info` to the place of the first zero on the diagonal, counted from one, or to zero.
void findZeroPivot(const Call&, const Matrix& factors, int* info);

// reflectors.hip. Reflector j is 1 - tau[j] v v', where v is column j of `vectors` from the
// diagonal down, and its first element is taken to be one. Q is their product.
// Finds the reflector whose adjoint turns a column into a real multiple of the first unit vector.
CHIP_BLAS_SHARED void makeReflector(const Call&, const Matrix& column, const Operand& tau);
// c = Q c, or Q' c. Conjugated vectors stand for Q's conjugate.
CHIP_BLAS_SHARED void reflectColumns(const Call&, const Matrix& vectors, const Operand& tau,
                                     bool isAdjoint, const Matrix& c);
// c = c Q, or c Q'
CHIP_BLAS_SHARED void reflectRows(const Call&, const Matrix& vectors, const Operand& tau,
                                  bool isAdjoint, const Matrix& c);
CHIP_BLAS_SHARED void factorQr(const Call&, const Matrix& a, const Operand& tau);

}  // namespace chip::blas
