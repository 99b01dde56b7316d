// Level 1's maps: each pair of elements of two vectors is updated by itself.
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/kernels/launch.h"

namespace chip::blas {
namespace {

// Enough loads in flight to fill a GPU's memory bus, whatever the alignment.
constexpr int kPerThread = 4;

enum Use { kReadsY = 1, kWritesX = 2, kWritesY = 4 };

// A map's prepare() reads its scalars, and says whether there is anything to do.
template <class S>
struct AddScaled {
  static constexpr int kUses = kReadsY | kWritesY;
  Factor<Wide<S>> factor;
  Wide<S> alpha;
  __device__ bool prepare(Index) { return (alpha = factor.get()) != Wide<S>(0); }
  __device__ void operator()(S& x, S& y) const {
    y = S(multiplyAdd<Wide<S>>(alpha, Wide<S>(x), Wide<S>(y)));
  }
};

template <class S>
struct Scale {
  static constexpr int kUses = kWritesX;
  Factor<Wide<S>> factor;
  Wide<S> alpha;
  __device__ bool prepare(Index) { return (alpha = factor.get()) != Wide<S>(1); }
  __device__ void operator()(S& x, S&) const { x = S(scaled(alpha, Wide<S>(x))); }
};

template <class S, int kUse>
struct Exchange {
  static constexpr int kUses = kUse;
  __device__ bool prepare(Index) { return true; }
  __device__ void operator()(S& x, S& y) const {
    const S old = y;
    y = x;
    x = old;
  }
};

// Multiplies (x, y) by a matrix of two by two.
template <class S>
struct Transform {
  using T = Wide<S>;
  static constexpr int kUses = kReadsY | kWritesX | kWritesY;
  T xx, xy, yx, yy;
  __device__ void operator()(S& x, S& y) const {
    const T oldX = T(x), oldY = T(y);
    x = S(xx * oldX + xy * oldY);
    y = S(yx * oldX + yy * oldY);
  }
};

template <class S>
struct Rotate : Transform<S> {
  Factor<Wide<S>> cosine, sine;
  __device__ bool prepare(Index) {
    this->xx = this->yy = realPart(cosine.get());
    this->xy = sine.get();
    this->yx = -conjugate(this->xy);
    return true;
  }
};

template <class S>
struct ModifiedRotate : Transform<S> {
  Operand onDevice;

  // The flag, p[0], says which entries are implied.
  __host__ __device__ bool decode(const S* p) {
    if (p[0] == -2) return false;
    this->xx = p[0] == 0 ? 1 : p[1];
    this->yx = p[0] > 0 ? -1 : p[2];
    this->xy = p[0] > 0 ? 1 : p[3];
    this->yy = p[0] == 0 ? 1 : p[4];
    return true;
  }
  __device__ bool prepare(Index batch) {
    return !onDevice.data || decode(onDevice.member<S>(batch));
  }
};

template <int kCount, class S, class Map>
__device__ __forceinline__ void mapSome(const Map& map, S* x, Index xStep, S* y, Index yStep) {
  S xs[kCount], ys[kCount] = {};
#pragma unroll
  for (int e = 0; e < kCount; ++e) {
    xs[e] = x[e * xStep];
    if (Map::kUses & kReadsY) ys[e] = y[e * yStep];
  }
#pragma unroll
  for (int e = 0; e < kCount; ++e) {
    map(xs[e], ys[e]);
    if (Map::kUses & kWritesX) x[e * xStep] = xs[e];
    if (Map::kUses & kWritesY) y[e * yStep] = ys[e];
  }
}

template <class S, class Map>
__global__ __launch_bounds__(kThreads) void mapVectors(Batch batch, Matrix x, Matrix y, Map map) {
  if (!map.prepare(batch)) return;
  S *xs = x.start<S>(batch), *ys = y.start<S>(batch);
  const Index start = Index{blockIdx.x} * kThreads * kPerThread, first = start + threadIdx.x;
  const Index end = start + kThreads * kPerThread;
  if (end <= x.rows && x.rowStep == 1 && y.rowStep == 1) {
    return mapSome<kPerThread>(map, xs + first, kThreads, ys + first, kThreads);
  }
#pragma unroll 1
  for (Index i = first; i < lesser(end, x.rows); i += kThreads) {
    mapSome<1>(map, xs + i * x.rowStep, 0, ys + i * y.rowStep, 0);
  }
}

template <class S, class Map>
void run(const Call& call, const Matrix& x, const Matrix& y, const Map& map) {
  launch(call, mapVectors<S, Map>, {divideUp(x.rows, kThreads * kPerThread)}, kThreads, x, y, map);
}

}  // namespace

void addScaledVector(const Call& call, Scalar alpha, const Matrix& x, const Matrix& y) {
  withType<__half, hip_bfloat16>(x.type(),
                                 [&]<class S>(S) { run<S>(call, x, y, AddScaled<S>{alpha}); });
}

void scaleVector(const Call& call, Scalar alpha, const Matrix& x) {
  withType<__half, hip_bfloat16>(x.type(),
                                 [&]<class S>(S) { run<S>(call, x, x, Scale<S>{alpha}); });
}

void copyVector(const Call& call, const Matrix& x, const Matrix& y) {
  withType(x.type(), [&]<class S>(S) { run<S>(call, x, y, Exchange<S, kWritesY>{}); });
}

void swapVectors(const Call& call, const Matrix& x, const Matrix& y) {
  withType(x.type(), [&]<class S>(S) {
    run<S>(call, x, y, Exchange < S, kReadsY | kWritesX | kWritesY > {});
  });
}

void rotateVectors(const Call& call, const Matrix& x, const Matrix& y, Scalar cosine, Scalar sine) {
  withType<__half, hip_bfloat16>(
      x.type(), [&]<class S>(S) { run<S>(call, x, y, Rotate<S>{{}, cosine, sine}); });
}

void transformVectors(const Call& call, const Matrix& x, const Matrix& y,
                      const Operand& parameters) {
  withOneOf<float, double>(x.type(), [&]<class S>(S) {
    ModifiedRotate<S> map{};
    if (call.handle.scalarsAreOnDevice) map.onDevice = parameters;
    if (map.onDevice.data || map.decode(parameters.member<S>(0))) run<S>(call, x, y, map);
  });
}

}  // namespace chip::blas
