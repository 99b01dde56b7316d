// Directed rounding. OpenCL rounds only to nearest, so each function takes that result, finds
// exactly on which side of it the true value lies, and steps to a neighbour if the mode says so.
#include <hip/device/rounded_math.h>

#include "math_support.h"

namespace chip::math {
namespace {

enum Mode { rn, rz, ru, rd };

// `error` has the sign of the true value less `nearest`. NaN counts as zero.
template <Mode M, class T, class Error>
__device__ T directed(T nearest, Error error) {
  const bool negative = bitsOf(nearest) < 0;
  const bool outward = negative ? error < 0 : error > 0;
  const bool inward = negative ? error > 0 : error < 0;
  const bool roundsOut = M == (negative ? rd : ru);
  return M == rn ? nearest
                 : __builtin_bit_cast(T, bitsOf(nearest) + (roundsOut ? outward : -inward));
}

template <Mode M, class T>
__device__ T add(T x, T y) {
  const Pair<T> sum = exactSum(x, y);
  // Rounding down, the sum of opposites is -0.
  return M == rd && sum.high == 0 ? -(-x - y) : directed<M>(sum.high, sum.low);
}

// These find the error among fractions, where it cannot underflow.
template <Mode M, class T>
__device__ T multiply(T x, T y) {
  const Split<T> a = split(x), b = split(y);
  return directed<M>(x * y, fma(a.fraction, b.fraction, -ldexp(x * y, -a.exponent - b.exponent)));
}

template <Mode M, class T>
__device__ T divide(T x, T y) {
  const Split<T> a = split(x), b = split(y);
  const T rest = fma(-ldexp(x / y, b.exponent - a.exponent), b.fraction, a.fraction);
  return directed<M>(x / y, y < 0 ? -rest : rest);
}

template <Mode M, class T>
__device__ T squareRoot(T x) {
  const T lift = x < 1 ? powerOfTwo<T>(2 * Format<T>::kDigits) : 1;
  const T root = sqrt(x);
  return directed<M>(root, fma(-root * lift, root * lift, x * lift * lift));
}

// The sign of an exact sum. Adding each term to those before leaves them without overlap, so the
// last that is not zero outweighs the rest.
template <class T, int N>
__device__ T signOfSum(T (&terms)[N]) {
  for (int next = 1; next < N; ++next) {
    for (int i = 0; i < next; ++i) {
      const Pair<T> sum = exactSum(terms[i], terms[next]);
      terms[i] = sum.low;
      terms[next] = sum.high;
    }
  }
  T leading = 0;
  for (const T term : terms) leading = term != 0 ? term : leading;
  return leading;
}

template <class T>
__device__ T fusedError(T x, T y, T z, T nearest) {
  if (!isFinite(x) || !isFinite(y) || !isFinite(z) || x == 0 || y == 0) return 0;
  if (!isFinite(nearest)) return -nearest;
  const Split<T> a = split(x), b = split(y), c = split(z);
  const Pair<T> product = exactProduct(a.fraction, b.fraction);
  const int exponent = a.exponent + b.exponent, gap = c.exponent - exponent;
  // This far apart, only the sign of the smaller part matters.
  constexpr int kFar = 2 * Format<T>::kDigits + 4;
  if (z != 0 && gap > kFar) return product.high;
  T terms[] = {product.low, product.high, ldexp(c.fraction, gap < -kFar ? -kFar : gap),
               -ldexp(nearest, -exponent)};
  return signOfSum(terms);
}

template <Mode M, class T>
__device__ T fused(T x, T y, T z) {
  const T nearest = fma(x, y, z), error = fusedError(x, y, z, nearest);
  return M == rd && nearest == 0 && error == 0 ? -fma(-x, y, -z) : directed<M>(nearest, error);
}

template <Mode M, class Integer, class T>
__device__ Integer toInteger(T x) {
  return __hip_saturated<Integer>(M == rn ? rint(x) : M == rz ? x : M == ru ? ceil(x) : floor(x));
}

template <Mode M, class T, class Integer>
__device__ T fromInteger(Integer x) {
  // Both parts convert exactly.
  constexpr int kLowBits =
      8 * sizeof x > Format<T>::kDigits ? 8 * sizeof x - Format<T>::kDigits : 0;
  if constexpr (kLowBits <= Format<T>::kDigits) {
    const Integer low = x & ((Integer(1) << kLowBits) - 1);
    return directed<M>(T(x), (T(x - low) - T(x)) + T(low));
  } else {
    const Integer back = __hip_saturated<Integer>(T(x));
    const bool overshot = back == __hip_saturated<Integer>(kInfinity<T>);
    return directed<M>(T(x), overshot || x < back ? -1 : x > back);
  }
}

}  // namespace

// Defines a function that gives `software`, and that is one PTX instruction on NVIDIA's GPUs if
// `gains`. Rounding to nearest does not, as compilers know it.
#define UNPACKED(...) __VA_ARGS__
#define DEFINE(Result, name, parameters, arguments, instruction, gains, software)        \
  __CHIP_PURE Result __chip_ptx_v1_##instruction(UNPACKED parameters, Result result);    \
  __device__ Result name parameters {                                                    \
    return gains ? __chip_ptx_v1_##instruction(UNPACKED arguments, software) : software; \
  }

// PTX turns NaN into zero only from a float to 32 bits.
#define INTEGER_CONVERSIONS(T, real, name, Integer, integer, mode, ptxMode)                 \
  DEFINE(Integer, __##T##2##name##_##mode, (T x), (x), cvt_##ptxMode##i_##integer##_##real, \
         sizeof(T) == 4 && sizeof(Integer) == 4, (toInteger<mode, Integer>(x)))             \
  DEFINE(T, __##name##2##T##_##mode, (Integer x), (x), cvt_##ptxMode##_##real##_##integer,  \
         mode != rn && sizeof(T) <= sizeof(Integer), (fromInteger<mode, T>(x)))

#define IN_PRECISION(T, real, letter, f, mode, ptxMode)                                        \
  INTEGER_CONVERSIONS(T, real, int, int, s32, mode, ptxMode)                                   \
  INTEGER_CONVERSIONS(T, real, uint, unsigned, u32, mode, ptxMode)                             \
  INTEGER_CONVERSIONS(T, real, ll, long long, s64, mode, ptxMode)                              \
  INTEGER_CONVERSIONS(T, real, ull, unsigned long long, u64, mode, ptxMode)                    \
  DEFINE(T, __##letter##add_##mode, (T x, T y), (x, y), add_##ptxMode##_##real, mode != rn,    \
         add<mode>(x, y))                                                                      \
  DEFINE(T, __##letter##sub_##mode, (T x, T y), (x, y), sub_##ptxMode##_##real, mode != rn,    \
         add<mode>(x, -y))                                                                     \
  DEFINE(T, __##letter##mul_##mode, (T x, T y), (x, y), mul_##ptxMode##_##real, mode != rn,    \
         multiply<mode>(x, y))                                                                 \
  DEFINE(T, __##letter##div_##mode, (T x, T y), (x, y), div_##ptxMode##_##real, mode != rn,    \
         divide<mode>(x, y))                                                                   \
  DEFINE(T, __##letter##rcp_##mode, (T x), (x), rcp_##ptxMode##_##real, mode != rn,            \
         divide<mode>(T(1), x))                                                                \
  DEFINE(T, __##letter##sqrt_##mode, (T x), (x), sqrt_##ptxMode##_##real, mode != rn,          \
         squareRoot<mode>(x))                                                                  \
  DEFINE(T, __fma##f##_##mode, (T x, T y, T z), (x, y, z), fma_##ptxMode##_##real, mode != rn, \
         fused<mode>(x, y, z))

#define IN_MODE(mode, ptxMode)                                                               \
  IN_PRECISION(float, f32, f, f, mode, ptxMode)                                              \
  IN_PRECISION(double, f64, d, , mode, ptxMode)                                              \
  DEFINE(float, __double2float_##mode, (double x), (x), cvt_##ptxMode##_f32_f64, mode != rn, \
         directed<mode>(float(x), x - float(x)))

extern "C" {
IN_MODE(rn, rn)
IN_MODE(rz, rz)
IN_MODE(ru, rp)
IN_MODE(rd, rm)

// A step of Halley's method with twice the digits, which settles every float.
__device__ float __frsqrt_rn(float x) {
  if (!(x > 0) || !isFinite(x)) return 1 / sqrt(x);
  const int half = split(x).exponent >> 1;
  const float scaled = ldexp(x, -2 * half), guess = 1 / sqrt(scaled);
  const Pair<float> square = exactProduct(guess, guess);
  const float shortfall = fma(-square.low, scaled, fma(-square.high, scaled, 1.0f));
  return fma(guess, fma(0.375f * shortfall, shortfall, shortfall / 2), guess) *
         powerOfTwo<float>(-half);
}
}

}  // namespace chip::math
