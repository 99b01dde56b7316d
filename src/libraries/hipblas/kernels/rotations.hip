// Builds Givens rotations from scalars, wherever those are.
#include "libraries/hipblas/kernels/kernels.h"
#include "libraries/hipblas/kernels/launch.h"

namespace chip::blas {
namespace {

template <class T>
struct Givens {
  using R = Real<T>;
  Operand as, bs, cosines, sines;

  __host__ __device__ void operator()(Index batch) const {
    const T a = loadAs<T>(as.member<T>(batch), as.type);
    const T b = loadAs<T>(bs.member<T>(batch), bs.type);
    const R sizeA = magnitude(a), sizeB = magnitude(b), norm = std::hypot(sizeA, sizeB);
    R cosine = 1;
    T sine = 0, r = a;
    if constexpr (kIsComplex<T>) {
      if (sizeB != 0) {
        const T phase = sizeA == 0 ? T(1) : a / sizeA;
        cosine = sizeA / norm, sine = phase * (conjugate(b) / norm), r = norm * phase;
      }
    } else {
      if (sizeB != 0) r = std::copysign(norm, sizeA > sizeB ? a : b), cosine = a / r, sine = b / r;
      // One number from which both can be recovered.
      *bs.member<T>(batch) = sizeB == 0 || sizeA > sizeB ? sine : cosine != 0 ? 1 / cosine : 1;
    }
    storeAs(as.member<T>(batch), as.type, 0, r);
    storeAs(sines.member<T>(batch), sines.type, 0, sine);
    *cosines.member<R>(batch) = cosine;
  }
};

template <class R>
struct ModifiedGivens {
  enum Flag { kIdentity = -2, kFull = -1, kUnitDiagonal = 0, kUnitOffDiagonal = 1 };
  Operand d1s, d2s, x1s, y1s, parameters;

  // Keeps a weight within 4096 squared of one, and returns what its row must be multiplied by.
  __host__ __device__ static R rescale(R& weight) {
    constexpr R kStep = 4096, kLimit = kStep * kStep;
    R factor = 1;
    if (weight == 0 || !std::isfinite(weight)) return factor;
    for (; std::fabs(weight) <= 1 / kLimit; factor /= kStep) weight *= kLimit;
    for (; std::fabs(weight) >= kLimit; factor *= kStep) weight /= kLimit;
    return factor;
  }

  __host__ __device__ void operator()(Index batch) const {
    R &d1 = *d1s.member<R>(batch), &d2 = *d2s.member<R>(batch), &x = *x1s.member<R>(batch);
    R* out = parameters.member<R>(batch);
    const R y = *y1s.member<R>(batch), p1 = d1 * x, p2 = d2 * y;
    if (d1 >= 0 && p2 == 0) return void(out[0] = kIdentity);

    Flag flag = kFull;
    R h11 = 0, h21 = 0, h12 = 0, h22 = 0;
    const bool xDominates = std::fabs(p1 * x) > std::fabs(p2 * y);
    const R growth = xDominates ? 1 + (p2 / p1) * (y / x) : 1 + (p1 / p2) * (x / y);
    if (d1 < 0 || (xDominates ? growth <= 0 : p2 * y < 0)) {
      d1 = d2 = x = 0;
    } else if (xDominates) {
      flag = kUnitDiagonal, h11 = h22 = 1, h21 = -y / x, h12 = p2 / p1;
      d1 /= growth, d2 /= growth, x *= growth;
    } else {
      flag = kUnitOffDiagonal, h12 = 1, h21 = -1, h11 = p1 / p2, h22 = x / y;
      const R oldD1 = d1;
      d1 = d2 / growth, d2 = oldD1 / growth, x = y * growth;
    }
    const R first = rescale(d1), second = rescale(d2);
    if (first != 1 || second != 1) flag = kFull;
    x *= first;
    out[0] = R(flag);
    if (flag != kUnitDiagonal) out[1] = h11 * first, out[4] = h22 * second;
    if (flag != kUnitOffDiagonal) out[2] = h21 * second, out[3] = h12 * first;
  }
};

template <class Builder>
__global__ void buildRotations(Batch batch, Builder build) {
  build(batch);
}

template <class Builder>
void run(const Call& call, const Builder& build) {
  if (call.handle.scalarsAreOnDevice) return launch(call, buildRotations<Builder>, {}, 1, build);
  for (Index batch = 0; batch < call.batchCount; ++batch) build(batch);
}

}  // namespace

void makeRotation(const Call& call, Operand a, Operand b, Operand cosine, Operand sine) {
  withType(a.type, [&]<class T>(T) { run(call, Givens<T>{a, b, cosine, sine}); });
}

void makeModifiedRotation(const Call& call, Operand d1, Operand d2, Operand x1, Operand y1,
                          Operand parameters) {
  withOneOf<float, double>(
      d1.type, [&]<class R>(R) { run(call, ModifiedGivens<R>{d1, d2, x1, y1, parameters}); });
}

}  // namespace chip::blas
