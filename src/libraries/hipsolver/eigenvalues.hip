// The Hermitian eigenproblem: reflectors make the matrix real and tridiagonal, and QR steps with
// Wilkinson's shift make that diagonal.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/lift.h"
#include "libraries/hipsolver/kernels.h"

namespace chip::hipsolver {
namespace {

constexpr int kMostStepsPerValue = 30;
constexpr int kRowsPerBlock = 64;

// One block's copy of the matrix, and the rotations of its last step.
template <class R>
struct Tridiagonal {
  static constexpr int kArrays = 4;
  R *diagonal, *beside, *cosines, *sines;

  __device__ Tridiagonal(R* memory, int n)
      : diagonal(memory), beside(memory + n), cosines(beside + n), sines(cosines + n) {}

  __device__ bool splitsAfter(int i) const {
    using Limits = std::numeric_limits<R>;
    const R neighbours = std::fabs(diagonal[i]) + std::fabs(diagonal[i + 1]);
    return std::fabs(beside[i]) <= Limits::epsilon() / 2 * neighbours + Limits::min();
  }

  // Narrows [first, last] to the last block that is not yet diagonal.
  __device__ void findBlock(int& first, int& last) const {
    while (last > 0 && splitsAfter(last - 1)) beside[--last] = 0;
    for (first = last; first > 0 && !splitsAfter(first - 1);) --first;
    if (first > 0) beside[first - 1] = 0;
  }

  // Rotates the shift into the block's first rows, and chases the bulge down and out.
  __device__ void step(int first, int last) const {
    const R gap = (diagonal[last - 1] - diagonal[last]) / 2, corner = beside[last - 1];
    const R shift =
        diagonal[last] - corner * (corner / (gap + std::copysign(std::hypot(gap, corner), gap)));
    R kept = diagonal[first] - shift, bulge = beside[first];
    for (int i = first; i < last; ++i) {
      const R lift = liftFor(std::fabs(kept) + std::fabs(bulge));
      const R norm = std::hypot(lift * kept, lift * bulge);
      const R c = norm == 0 ? 1 : lift * kept / norm, s = norm == 0 ? 0 : lift * bulge / norm;
      if (i > first) beside[i - 1] = norm / lift;
      const R mixed = s * (diagonal[i + 1] - diagonal[i]) + 2 * c * beside[i];
      diagonal[i] += s * mixed;
      diagonal[i + 1] -= s * mixed;
      kept = beside[i] = c * mixed - beside[i];
      bulge = s * beside[i + 1];
      if (i + 1 < last) beside[i + 1] *= c;
      cosines[i] = c, sines[i] = s;
    }
  }

  // Where an eigenvalue comes in rising order, with NaNs last.
  __device__ int rankOf(int j, int n) const {
    const auto key = [&](int i) {
      return std::isnan(diagonal[i]) ? std::numeric_limits<R>::infinity() : diagonal[i];
    };
    int rank = 0;
    for (int i = 0; i < n; ++i) rank += key(i) < key(j) || (key(i) == key(j) && i < j);
    return rank;
  }
};

// Blocks cannot wait for each other, so each repeats the steps on its own copy, and applies them to
// its own rows of `basis`, which starts as the identity.
template <class T, class R = Real<T>>
__global__ __launch_bounds__(kRowsPerBlock) void diagonalise(Batch batch, Matrix reduced, R* copies,
                                                             Matrix basis, R* values,
                                                             Matrix vectors, int* info) {
  __shared__ int sharedFirst, sharedLast;
  const int n = reduced.rows, thread = threadIdx.x, row = blockIdx.x * kRowsPerBlock + thread;
  const Tridiagonal<R> t(copies + Index{blockIdx.x} * Tridiagonal<R>::kArrays * n, n);
  const Elements<T> a(reduced, batch), sorted(vectors, batch);
  const Elements<R> z(basis, batch);
  for (int i = thread; i < n; i += kRowsPerBlock) {
    t.diagonal[i] = realPart(a(i, i));
    t.beside[i] = i + 1 < n ? realPart(a(i + 1, i)) : 0;
  }

  int first = 0, last = n - 1;
  for (int steps = 0; last > 0 && steps < kMostStepsPerValue * n; ++steps) {
    __syncthreads();
    if (thread == 0) {
      t.findBlock(first, last);
      if (last > 0) t.step(first, last);
      sharedFirst = first, sharedLast = last;
    }
    __syncthreads();
    first = sharedFirst, last = sharedLast;
    if (row >= basis.rows) continue;
    R left = z(row, first);
    for (int i = first; i < last; ++i) {
      const R right = z(row, i + 1);
      z(row, i) = t.cosines[i] * left + t.sines[i] * right;
      left = t.cosines[i] * right - t.sines[i] * left;
    }
    z(row, last) = left;
  }
  if (row == 0) *info = last;

  __syncthreads();
  int* ranks = reinterpret_cast<int*>(t.cosines);
  for (int j = thread; j < n; j += kRowsPerBlock) {
    ranks[j] = t.rankOf(j, n);
    if (blockIdx.x == 0) values[ranks[j]] = t.diagonal[j];
  }
  __syncthreads();
  for (int j = 0; j < n && row < basis.rows; ++j) sorted(row, ranks[j]) = z(row, j);
}

// Leaves the reflectors below the subdiagonal.
void makeTridiagonal(const Call& call, const Matrix& a, const Operand& tau) {
  for (Index j = 0; j + 1 < a.rows; ++j) {
    const Index rest = a.rows - j - 1;
    const Matrix column = a.block(j + 1, j, rest, 1), corner = a.block(j + 1, j + 1, rest, rest);
    makeReflector(call, column, tau.advanced(j));
    reflectColumns(call, column, tau.advanced(j), true, corner);
    reflectRows(call, column, tau.advanced(j), false, corner);
  }
}

}  // namespace

void findEigenvalues(const Call& call, const Matrix& a, const Operand& values,
                     const Matrix& vectors, int* info) {
  const Index n = a.rows, blocks = greater(divideUp(vectors.rows, kRowsPerBlock), 1);
  const Scratch reduced(call, a.type(), n, n), tau(call, a.type(), n, 1);
  const Scratch basis(call, values.type, vectors.rows, n);
  const Scratch copies(call, values.type, Tridiagonal<float>::kArrays * n, blocks);
  copyMatrix(call, a, reduced);
  makeTridiagonal(call, reduced, tau.memory);
  copyMatrix(call, identityMatrix(n, n), basis);
  withType(a.type(), [&]<class T>(T) {
    launch(call, diagonalise<T>, {blocks}, kRowsPerBlock, reduced, copies.data<Real<T>>(), basis,
           values.member<Real<T>>(0), vectors, info);
  });
  if (vectors.isEmpty()) return;
  reflectColumns(call, reduced.block(1, 0, n - 1, n - 1), tau.memory, false,
                 vectors.rowRange(1, n - 1));
}

}  // namespace chip::hipsolver
