// Bessel functions, from recurrences and series. Equation numbers are Abramowitz and Stegun's.
#include "math_support.h"

namespace chip::math {
namespace {

// From here on, the asymptotic series reach full precision before they diverge.
template <class T>
constexpr T kLarge = kIsFloat<T> ? 9 : 20;

// The functions of the first and second kind, for the orders 0 and 1.
template <class T>
struct Bessel {
  T j[2], y[2];
};

// The ratio of the k'th term of the asymptotic series to the one before (9.2.9, 9.7.1).
template <class T>
__device__ T termRatio(int order, int k, T x) {
  return T(4 * order * order - (2 * k - 1) * (2 * k - 1)) / T(8 * k) / x;
}

// Hankel's expansions (9.2.5, 9.2.6).
template <class T>
__device__ Bessel<T> forLarge(T x) {
  if (x == kInfinity<T>) return {};
  const T sine = sin(x), cosine = cos(x), size = T(0.56418958354775628695) / sqrt(x);
  Bessel<T> result;
  for (int order = 0; order < 2; ++order) {
    T p = 1, q = 0;
#pragma nounroll
    for (int k = kIsFloat<T> ? 14 : 30; k > 0; --k) {
      const T ratio = termRatio(order, k, x), before = p;
      p = fma(-ratio, q, T(1));
      q = ratio * before;
    }
    const T along = order == 0 ? sine + cosine : sine - cosine;
    const T across = order == 0 ? sine - cosine : -sine - cosine;
    result.j[order] = size * fma(p, along, -q * across);
    result.y[order] = size * fma(p, across, q * along);
  }
  return result;
}

// J(k) / J(k - 1), from the next such ratio. Going down, the recurrence forgets its start.
template <class T>
__device__ T ratioBelow(T above, unsigned k, T x) {
  const T divisor = fma(-x, above, 2 * T(k));
  return x / (divisor == 0 ? kEpsilon<T> : divisor);
}

// Miller's method, scaled by 9.1.46, with Neumann's series (9.1.88) for the second kind. Each sum
// is kept relative to the next lower J.
template <class T>
__device__ Bessel<T> forSmall(T x) {
  T ratio = 0, unity = 0, evens = 0, odds = 0;
#pragma nounroll
  for (int m = kIsFloat<T> ? int(x * T(0.7)) + 7 : int(x * T(0.9)) + 12; m > 0; --m) {
    const T sign = m % 2 == 0 ? 1 : -1;
    const T odd = ratioBelow(ratio, 2 * m + 1, x);
    ratio = ratioBelow(odd, 2 * m, x);
    unity = ratio * fma(odd, unity, T(2));
    evens = ratio * fma(odd, evens, sign / T(m));
    odds = ratio * odd * (odds + sign * T(2 * m + 1) / T(m * (m + 1)));
  }
  ratio = ratioBelow(ratio, 1, x);
  const T j0 = 1 / fma(ratio, unity, T(1)), j1 = j0 * ratio;
  constexpr T kTwoOverPi = 0.63661977236758134308;
  const T logarithm = log(x) - T(0.11593151565841244881);  // log(x / 2) and Euler's constant
  const T y0 = kTwoOverPi * fma(logarithm, j0, -2 * evens * j1);
  const T y1 = fma(kTwoOverPi * j1, logarithm - 1 - odds, -kTwoOverPi * j0 / x);
  return {{j0, j1}, {y0, x == 0 ? -kInfinity<T> : y1}};
}

template <class T>
__device__ Bessel<T> bessel(T x) {
  return fabs(x) < kLarge<T> ? forSmall(fabs(x)) : forLarge(fabs(x));
}

// The recurrence upward, which is stable for the second kind, and for the first below order x.
template <class T>
__device__ T climb(const T (&start)[2], unsigned order, T x) {
  T below = start[0], value = start[1];
  for (unsigned k = 1; k < order && isFinite(value); ++k) {
    const T above = fma(2 * T(k) / x, value, -below);
    below = value;
    value = above;
  }
  return order == 0 ? below : value;
}

template <class T>
__device__ T firstKind(unsigned order, T x) {
  const Bessel<T> start = bessel(x);
  if (order < 2 || !(x < T(order))) return climb(start.j, order, x);
  if (T(order) * (log(2 * T(order) / x) - 1) > Format<T>::kBias) return 0;
  // The ratios lead down to an order that climbing reaches, and where J has no zero nearby.
  const unsigned reached = unsigned(x);
  T ratio = 0, product = 1;
  for (unsigned k = order + 12 + unsigned(8 * cbrt(x)); k > reached; --k) {
    ratio = ratioBelow(ratio, k, x);
    if (k <= order) product *= ratio;
  }
  return product * climb(start.j, reached, x);
}

__device__ unsigned magnitude(int order) { return order < 0 ? -unsigned(order) : order; }

template <class T>
__device__ T jn(int order, T x) {
  const T value = firstKind(magnitude(order), fabs(x));
  return order % 2 != 0 && (order < 0) != (bitsOf(x) < 0) ? -value : value;
}

template <class T>
__device__ T yn(int order, T x) {
  const T value = x < 0 ? kNan<T> : climb(bessel(x).y, magnitude(order), x);
  return order % 2 != 0 && order < 0 ? -value : value;
}

// By the power series (9.6.10) or the asymptotic one, for order 0 or 1.
template <class T>
__device__ T modified(int order, T x) {
  T series = 1;
  if (x < kLarge<T>) {
#pragma nounroll
    for (int k = int(x * T(1.25)) + (kIsFloat<T> ? 6 : 12); k > 0; --k)
      series = fma(series * x, x / T(4 * k * (k + order)), T(1));
    return order == 0 ? series : series * x / 2;
  }
#pragma nounroll
  for (int k = kIsFloat<T> ? 16 : 32; k > 0; --k)
    series = fma(-termRatio(order, k, x), series, T(1));
  // In two halves where exp(x) alone would overflow.
  const bool isHuge = x > (kIsFloat<T> ? 88 : 709);
  const T growth = exp(isHuge ? x / 2 : x);
  const T scaled = T(0.39894228040143267794) * series / sqrt(x) * growth;
  return x == kInfinity<T> ? x : isHuge ? scaled * growth : scaled;
}

}  // namespace

#define BESSEL(T, f)                                                  \
  __device__ T j0##f(T x) { return jn<T>(0, x); }                     \
  __device__ T j1##f(T x) { return jn<T>(1, x); }                     \
  __device__ T y0##f(T x) { return yn<T>(0, x); }                     \
  __device__ T y1##f(T x) { return yn<T>(1, x); }                     \
  __device__ T cyl_bessel_i0##f(T x) { return modified(0, fabs(x)); } \
  __device__ T cyl_bessel_i1##f(T x) { return copysign(modified(1, fabs(x)), x); }
extern "C" {
BESSEL(double, )
BESSEL(float, f)
}

}  // namespace chip::math

#define ANY_ORDER(name)                                                                         \
  extern "C" __device__ double name(int order, double x) { return chip::math::name(order, x); } \
  extern "C" __device__ float name##f(int order, float x) { return chip::math::name(order, x); }
ANY_ORDER(jn)
ANY_ORDER(yn)
