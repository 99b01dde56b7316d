// How a kernel reads and writes one member of a batch of matrices.
#pragma once

#include "libraries/hipblas/kernels/launch.h"

namespace chip::blas {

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

// The target of c = addend + beta c, whose elements are of type T or, if so marked, narrower.
template <class T, bool kMayBeNarrow>
class Accumulator {
 public:
  __device__ Accumulator(const Matrix& c, Index batch, Index extraOffset, T beta)
      : c_(c), beta_(beta) {
    if (kMayBeNarrow && isNarrow(c.memory.type)) {
      data_ = c.start<uint16_t>(batch) + extraOffset;
    } else {
      data_ = c.start<T>(batch) + extraOffset;
    }
  }

  __device__ __forceinline__ void add(Index i, Index j, T addend) const {
    if (i >= c_.rows || j >= c_.columns || !c_.stores(i, j)) return;
    const Index at = c_.denseIndex(i, j);
    const bool isReal = kIsComplex<T> && i == j && c_.mirror == Mirror::hermitian;
    if (beta_ != T(0)) {
      const T old = load(at);
      addend = addend + scaled(beta_, isReal ? T(realPart(old)) : old);
    }
    store(at, isReal ? T(realPart(addend)) : addend);
  }

 private:
  __device__ T load(Index at) const {
    return kMayBeNarrow ? loadAs<T>(data_, c_.memory.type, at) : static_cast<T*>(data_)[at];
  }

  __device__ void store(Index at, T value) const {
    if (kMayBeNarrow) return storeAs(data_, c_.memory.type, at, value);
    static_cast<T*>(data_)[at] = value;
  }

  const Matrix c_;
  const T beta_;
  void* data_;
};

}  // namespace chip::blas
