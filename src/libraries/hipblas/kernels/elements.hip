// Operations that compute each element of a matrix by itself.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

// A tile this square keeps a transposed operand's lines in the cache until they are used up.
constexpr int kTileRows = 64, kTileColumns = 32;
constexpr int kColumnsAtOnce = kThreads / kTileRows, kPerThread = kTileColumns / kColumnsAtOnce;

constexpr unsigned tilesDown(const Matrix& c) { return divideUp(c.rows, kTileRows); }

__device__ Index rowOfThread(const Matrix& c) {
  return Index{blockIdx.x % tilesDown(c)} * kTileRows + threadIdx.x;
}

// Stores value(i, j, element) wherever c stores an element.
template <bool kHasContiguousColumns, class S, class Value>
__device__ __forceinline__ void fillTile(const Elements<S>& c, Value value) {
  const Matrix& shape = c.shape;
  const Index i = rowOfThread(shape), top = i - threadIdx.x;
  const Index first =
      Index{blockIdx.x / tilesDown(shape)} * kTileColumns + threadIdx.y * kPerThread;
  const Index end = first + kPerThread;
  if (i >= shape.rows) return;

  // Away from the edges, all loads come before the stores, which the compiler would not arrange.
  const bool isInside = shape.stores(top + kTileRows, first) && shape.stores(top, end);
  if (isInside && end <= shape.columns && !shape.isPacked()) {
    S* run = c.data + first * shape.columnStep + (kHasContiguousColumns ? i : i * shape.rowStep);
    Wide<S> values[kPerThread];
#pragma unroll
    for (int e = 0; e < kPerThread; ++e) values[e] = value(i, first + e, run[e * shape.columnStep]);
#pragma unroll
    for (int e = 0; e < kPerThread; ++e) run[e * shape.columnStep] = S(values[e]);
    return;
  }
#pragma unroll 1
  for (Index j = first; j < lesser(end, shape.columns); ++j) {
    if (!shape.stores(i, j)) continue;
    S& element = c.data[shape.index(i, j)];
    const Wide<S> result = value(i, j, element);
    element = S(i == j && shape.mirror == Mirror::hermitian ? realPart(result) : result);
  }
}

// Only a may have a structure.
template <class S, class T = Wide<S>>
__global__ __launch_bounds__(kThreads) void addElements(Batch batch, Matrix c, Factor<T> aFactor,
                                                        Matrix a, Factor<T> bFactor, Matrix b) {
  const T alpha = aFactor.get(), beta = bFactor.get();
  const Elements<S> as(a, batch), bs(b, batch);
  fillTile<false>(Elements<S>(c, batch), [&](Index i, Index j, const S&) {
    const T first = alpha == T(0) ? T(0) : scaled(alpha, as.any(i, j));
    return beta == T(0) ? first : first + scaled(beta, bs.dense(i, j));
  });
}

template <class T, bool kIsTwofold>
__global__ __launch_bounds__(kThreads) void addProducts(Batch batch, Matrix c, Factor<T> factor,
                                                        Matrix x, Matrix y) {
  const T alpha = factor.get();
  if (alpha == T(0)) return;
  const Elements<T> xs(x, batch), ys(y, batch);
  const T scaledX = alpha * xs.dense(lesser(rowOfThread(c), c.rows - 1));
  fillTile<true>(Elements<T>(c, batch), [&](Index i, Index j, T old) {
    const T sum = multiplyAdd(scaledX, ys.dense(j), old);
    if (!kIsTwofold) return sum;
    return sum + conjugate(alpha * xs.dense(j) * ys.dense(i), c.mirror == Mirror::hermitian);
  });
}

template <class T>
__global__ __launch_bounds__(kThreads) void multiplyPairs(Batch batch, Matrix c, Matrix a,
                                                          Matrix b) {
  const Elements<T> as(a, batch), bs(b, batch);
  fillTile<true>(Elements<T>(c, batch),
                 [&](Index i, Index j, const T&) { return as(i, j) * bs(i, j); });
}

template <class Kernel, class... Arguments>
void run(const Call& call, Kernel kernel, const Matrix& c, const Arguments&... arguments) {
  launch(call, kernel, {tilesDown(c) * divideUp(c.columns, kTileColumns)},
         dim3(kTileRows, kColumnsAtOnce), c, arguments...);
}

}  // namespace

void addMatrices(const Call& call, Scalar alpha, const Matrix& a, Scalar beta, const Matrix& b,
                 const Matrix& c) {
  withType<__half, hip_bfloat16, int32_t>(
      c.type(), [&]<class S>(S) { run(call, addElements<S>, c, alpha, a, beta, b); });
}

void addOuterProduct(const Call& call, Scalar alpha, const Matrix& x, const Matrix& y,
                     bool isTwofold, const Matrix& c) {
  withType(c.type(), [&]<class T>(T) {
    run(call, isTwofold ? addProducts<T, true> : addProducts<T, false>, c, alpha, x, y);
  });
}

void multiplyElements(const Call& call, const Matrix& a, const Matrix& b, const Matrix& c) {
  withType(c.type(), [&]<class T>(T) { run(call, multiplyPairs<T>, c, a, b); });
}

}  // namespace chip::blas
