// How a kernel reads and writes one member of a batch of matrices.
#pragma once

#include "libraries/hipblas/kernels/launch.h"

namespace chip::blas {

inline constexpr int kWidestLoad = 16;

// Neighbouring elements that one instruction moves.
template <class T, int kCount>
struct alignas(sizeof(T) * kCount) Pack {
  T element[kCount];
};

template <class S>
struct Elements {
  using T = Wide<S>;

  __device__ Elements(const Matrix& shape, Index batch)
      : shape(shape), data(shape.start<S>(batch)) {}

  // What is stored in a dense matrix.
  __device__ S& operator()(Index i, Index j = 0) const { return data[shape.denseIndex(i, j)]; }

  __device__ T dense(Index i, Index j = 0) const {
    return conjugate(T((*this)(i, j)), shape.isConjugated);
  }

  // An element of a matrix of any structure.
  __device__ __forceinline__ T any(Index i, Index j) const {
    if (i == j && shape.hasUnitDiagonal) return T(1);
    const bool isAcross = shape.mirror != Mirror::zeros && !shape.stores(i, j);
    const Index row = isAcross ? j : i, column = isAcross ? i : j;
    if (!shape.stores(row, column)) return T(0);
    const bool isHermitian = shape.mirror == Mirror::hermitian;
    const T value = T(data[shape.index(row, column)]);
    if (isHermitian && i == j) return realPart(value);
    return conjugate(value, shape.isConjugated != (isAcross && isHermitian));
  }

  const Matrix shape;
  S* const data;
};

// The target of c = addend + beta c, where c holds either S or what that widens to.
template <class S>
class Accumulator {
  using T = Wide<S>;

 public:
  __device__ Accumulator(const Matrix& c, Index batch, Index extraOffset, T beta)
      : c_(c), beta_(beta), isNarrow_(isNarrow(kTypeOf<S>) && c.memory.type == kTypeOf<S>) {
    data_ = isNarrow_ ? static_cast<void*>(c.start<S>(batch) + extraOffset)
                      : c.start<T>(batch) + extraOffset;
  }

  __device__ __forceinline__ void add(Index i, Index j, T addend) const {
    if (!(int(i < c_.rows) & int(j < c_.columns) & int(c_.stores(i, j)))) return;
    const Index at = c_.denseIndex(i, j);
    const bool isReal = kIsComplex<T> && i == j && c_.mirror == Mirror::hermitian;
    if (isNarrow_) return update(static_cast<S*>(data_)[at], addend, isReal);
    update(static_cast<T*>(data_)[at], addend, isReal);
  }

  // Whether addRun serves for a block of c that starts at a multiple of kRun rows.
  template <int kRun>
  __device__ bool takesRuns(Index row, Index column, int rows, int columns) const {
    const Index lastRow = row + rows - 1, lastColumn = column + columns - 1;
    const unsigned bytes = kRun * (isNarrow_ ? sizeof(S) : sizeof(T));
    return int(lastRow < c_.rows) & int(lastColumn < c_.columns) & int(c_.stores(lastRow, column)) &
           int(c_.stores(row, lastColumn)) & int(c_.mirror != Mirror::hermitian) &
           int(c_.rowStep == 1) & int(c_.columnStep % kRun == 0) &
           int(reinterpret_cast<uintptr_t>(data_) % bytes == 0);
  }

  template <int kRun>
  __device__ __forceinline__ void addRun(Index i, Index j, Pack<T, kRun> addends) const {
    const Index at = i + j * c_.columnStep;
    if (isNarrow_) return updateRun(static_cast<S*>(data_) + at, addends);
    updateRun(static_cast<T*>(data_) + at, addends);
  }

 private:
  template <class Stored, int kRun>
  __device__ __forceinline__ void updateRun(Stored* first, Pack<T, kRun> addends) const {
    auto& stored = *reinterpret_cast<Pack<Stored, kRun>*>(first);
    Pack<Stored, kRun> run{};
    if (beta_ != T(0)) run = stored;
#pragma unroll
    for (int e = 0; e < kRun; ++e) update(run.element[e], addends.element[e], false);
    stored = run;
  }

  template <class Stored>
  __device__ __forceinline__ void update(Stored& element, T addend, bool isReal) const {
    if (beta_ != T(0)) {
      const T old = T(element);
      addend = addend + scaled(beta_, isReal ? T(realPart(old)) : old);
    }
    element = Stored(isReal ? T(realPart(addend)) : addend);
  }

  const Matrix c_;
  const T beta_;
  const bool isNarrow_;
  void* data_;
};

}  // namespace chip::blas
