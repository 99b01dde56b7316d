// Operations that compute each element of a matrix by itself.
#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

// A tile this square keeps a transposed operand's lines in the cache until they are used up.
constexpr int kTileRows = 64, kTileColumns = 16;
constexpr int kColumnsAtOnce = kThreads / kTileRows, kPerThread = kTileColumns / kColumnsAtOnce;

// Stores value(i, j) wherever c stores an element. A thread's loads all come before its stores,
// which the compiler could not otherwise move them past.
template <class S, class Value>
__device__ __forceinline__ void fillTile(const Elements<S>& c, Value value) {
  const Matrix& shape = c.shape;
  const unsigned tilesDown = divideUp(shape.rows, kTileRows);
  const Index i = Index{blockIdx.x % tilesDown} * kTileRows + threadIdx.x;
  const Index first = Index{blockIdx.x / tilesDown} * kTileColumns + threadIdx.y * kPerThread;
  if (i >= shape.rows) return;
  Wide<S> values[kPerThread] = {};
#pragma unroll
  for (int e = 0; e < kPerThread; ++e) {
    if (first + e < shape.columns && shape.stores(i, first + e)) values[e] = value(i, first + e);
  }
#pragma unroll
  for (int e = 0; e < kPerThread; ++e) {
    const Index j = first + e;
    if (i == j && shape.mirror == Mirror::hermitian) values[e] = realPart(values[e]);
    if (j < shape.columns && shape.stores(i, j)) c.data[shape.index(i, j)] = S(values[e]);
  }
}

// Only a may have a structure.
template <class S, class T = Wide<S>>
__global__ __launch_bounds__(kThreads) void addElements(Batch batch, Matrix c, Factor<T> aFactor,
                                                        Matrix a, Factor<T> bFactor, Matrix b) {
  const T alpha = aFactor.get(), beta = bFactor.get();
  const Elements<S> as(a, batch), bs(b, batch);
  fillTile(Elements<S>(c, batch), [&](Index i, Index j) {
    const T first = alpha == T(0) ? T(0) : scaled(alpha, as.any(i, j));
    return beta == T(0) ? first : first + scaled(beta, bs.dense(i, j));
  });
}

template <class T, bool kIsTwofold>
__global__ __launch_bounds__(kThreads) void addProducts(Batch batch, Matrix c, Factor<T> factor,
                                                        Matrix x, Matrix y) {
  const T alpha = factor.get();
  if (alpha == T(0)) return;
  const Elements<T> xs(x, batch), ys(y, batch), cs(c, batch);
  fillTile(cs, [&](Index i, Index j) {
    const T sum = multiplyAdd(alpha * xs.dense(i), ys.dense(j), cs.data[c.index(i, j)]);
    if (!kIsTwofold) return sum;
    return sum + conjugate(alpha * xs.dense(j) * ys.dense(i), c.mirror == Mirror::hermitian);
  });
}

template <class T>
__global__ __launch_bounds__(kThreads) void multiplyPairs(Batch batch, Matrix c, Matrix a,
                                                          Matrix b) {
  const Elements<T> as(a, batch), bs(b, batch);
  fillTile(Elements<T>(c, batch), [&](Index i, Index j) { return as(i, j) * bs(i, j); });
}

template <class Kernel, class... Arguments>
void run(const Call& call, Kernel kernel, const Matrix& c, const Arguments&... arguments) {
  launch(call, kernel, {divideUp(c.rows, kTileRows) * divideUp(c.columns, kTileColumns)},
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
