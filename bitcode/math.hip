// Math functions in terms of OpenCL's built-ins, which chip-jit maps to libdevice for NVIDIA.
#include "math_support.h"

namespace math = chip::math;

#define UNARY_AS(T, function, builtIn)    \
  __CHIP_PURE T __spirv_ocl_##builtIn(T); \
  extern "C" __device__ T function(T x) { return __spirv_ocl_##builtIn(x); }
#define BINARY_AS(T, Second, function, builtIn)   \
  __CHIP_PURE T __spirv_ocl_##builtIn(T, Second); \
  extern "C" __device__ T function(T x, Second y) { return __spirv_ocl_##builtIn(x, y); }

#define UNARY(name) UNARY_AS(double, name, name) UNARY_AS(float, name##f, name)
#define BINARY(name) BINARY_AS(double, double, name, name) BINARY_AS(float, float, name##f, name)
__CHIP_UNARY_MATH(UNARY)
__CHIP_BINARY_MATH(BINARY)

__CHIP_PURE float __spirv_ocl_tgamma(float);
__CHIP_PURE double __spirv_ocl_tgamma(double);

namespace {

// The values for zero and NaN are those that the host's <math.h> names.
template <class T>
__device__ int exponentOf(T x) {
  if (x == 0 || __builtin_isnan(x)) return -__INT_MAX__ - 1;
  return math::isFinite(x) ? math::split(x).exponent - 1 : __INT_MAX__;
}

// A quiet NaN that holds the decimal, octal or hexadecimal number in the text.
template <class T>
__device__ T nanWith(const char* text) {
  const bool isHex = text[0] == '0' && (text[1] | ' ') == 'x';
  const unsigned base = isHex ? 16 : text[0] == '0' ? 8 : 10;
  unsigned long payload = 0;
  for (text += isHex ? 2 : 0; *text != '\0'; ++text) {
    const unsigned digit = *text <= '9' ? *text - '0' : (*text | ' ') - 'a' + 10;
    if (digit >= base) return math::kNan<T>;
    payload = payload * base + digit;
  }
  using Bits = typename math::Format<T>::Bits;
  payload %= 1UL << (math::Format<T>::kDigits - 2);
  return __builtin_bit_cast(T, math::bitsOf(math::kNan<T>) | Bits(payload));
}

// PoCL loses digits of a subnormal result, and the sign of a zero, so the recurrence makes those.
template <class T>
__device__ T gamma(T x) {
  constexpr T kLeastNormal = math::kIsFloat<T> ? -33 : -168;
  if (x < kLeastNormal - 20 && x != math::floor(x))
    return math::floor(x) == 2 * math::floor(x / 2) ? T(0) : -T(0);
  T divisor = 1;
  for (; x < kLeastNormal && x >= kLeastNormal - 20; x += 1) divisor *= x;
  return __spirv_ocl_tgamma(x) / divisor;
}

}  // namespace

#define PRIVATE __attribute__((opencl_private))

// NOLINTBEGIN: only a C cast changes address space.
#define OTHERS(T, f)                                                                  \
  UNARY_AS(T, nearbyint##f, rint)                                                     \
  BINARY_AS(T, int, ldexp##f, ldexp)                                                  \
  BINARY_AS(T, int, powi##f, pown)                                                    \
  __device__ T __spirv_ocl_remquo(T, T, PRIVATE int*);                                \
  extern "C" {                                                                        \
  __device__ T fma##f(T x, T y, T z) { return math::fma(x, y, z); }                   \
  __device__ long lrint##f(T x) { return __hip_saturated<long>(rint##f(x)); }         \
  __device__ long long llrint##f(T x) { return lrint##f(x); }                         \
  __device__ long lround##f(T x) { return __hip_saturated<long>(round##f(x)); }       \
  __device__ long long llround##f(T x) { return lround##f(x); }                       \
  __device__ int ilogb##f(T x) { return exponentOf(x); }                              \
  __device__ T nan##f(const char* payload) { return nanWith<T>(payload); }            \
  __device__ int __finite##f(T x) { return __builtin_isfinite(x); }                   \
  __device__ int __isinf##f(T x) { return __builtin_isinf(x); }                       \
  __device__ int __isnan##f(T x) { return __builtin_isnan(x); }                       \
  __device__ int __signbit##f(T x) { return math::bitsOf(x) < 0; }                    \
  __device__ T scalbn##f(T x, int exponent) { return ldexp##f(x, exponent); }         \
  __device__ T scalbln##f(T x, long exponent) {                                       \
    return ldexp##f(x, exponent < -9999 ? -9999 : exponent > 9999 ? 9999 : exponent); \
  }                                                                                   \
  __device__ T frexp##f(T x, int* exponent) {                                         \
    const math::Split<T> parts = math::split(x);                                      \
    *exponent = parts.exponent;                                                       \
    return parts.fraction;                                                            \
  }                                                                                   \
  __device__ T remquo##f(T x, T y, int* quotient) {                                   \
    int own = 0;                                                                      \
    const T rest = __spirv_ocl_remquo(x, y, (PRIVATE int*)&own);                      \
    *quotient = own % 8;                                                              \
    return rest;                                                                      \
  }                                                                                   \
  __device__ T modf##f(T x, T* whole) {                                               \
    *whole = trunc##f(x);                                                             \
    return copysign##f(__builtin_isinf(x) ? 0 : x - *whole, x);                       \
  }                                                                                   \
  __device__ void sincos##f(T x, T* sine, T* cosine) {                                \
    *sine = sin##f(x);                                                                \
    *cosine = cos##f(x);                                                              \
  }                                                                                   \
  __device__ void sincospi##f(T x, T* sine, T* cosine) {                              \
    *sine = sinpi##f(x);                                                              \
    *cosine = cospi##f(x);                                                            \
  }                                                                                   \
  }
OTHERS(double, )
OTHERS(float, f)
// NOLINTEND

// Built-ins that some driver gets wrong in a corner. PoCL gives zeros the wrong sign, and Intel's
// CPU driver leaves a subnormal number as the remainder of itself.
#define MENDED(T, f)                                              \
  __CHIP_PURE T __spirv_ocl_sinpi(T);                             \
  __CHIP_PURE T __spirv_ocl_cospi(T);                             \
  __CHIP_PURE T __spirv_ocl_fmod(T, T);                           \
  extern "C" {                                                    \
  __device__ T sinpi##f(T x) {                                    \
    const T result = __spirv_ocl_sinpi(x);                        \
    return result == 0 ? 0 * x : result;                          \
  }                                                               \
  __device__ T cospi##f(T x) { return __spirv_ocl_cospi(x) + 0; } \
  __device__ T tgamma##f(T x) { return gamma(x); }                \
  __device__ T fmod##f(T x, T y) {                                \
    const T result = __spirv_ocl_fmod(x, y);                      \
    return fabs##f(result) == fabs##f(y) ? 0 * x : result;        \
  }                                                               \
  }
MENDED(double, )
MENDED(float, f)

#define FAST(name) UNARY_AS(float, __##name##f, native_##name)
FAST(sin)
FAST(cos)
FAST(tan)
FAST(exp)
FAST(exp2)
FAST(exp10)
FAST(log)
FAST(log2)
FAST(log10)
UNARY_AS(float, __chip_fast_sqrtf, native_sqrt)
UNARY_AS(float, __chip_fast_rsqrtf, native_rsqrt)
BINARY_AS(float, float, __powf, native_powr)
BINARY_AS(float, float, __fdividef, native_divide)

// Unlike __powf, it takes a negative base, and zero to the power of zero.
extern "C" __device__ float __chip_fast_powf(float x, float y) {
  const float ofMinusOne = y != truncf(y) ? math::kNan<float> : y == 2 * truncf(y / 2) ? 1 : -1;
  const float power = __powf(fabsf(x), y) * (x < 0 ? ofMinusOne : 1);
  return y == 0 ? 1 : power;
}

__CHIP_PURE unsigned long __spirv_ocl_u_mul_hi(unsigned long, unsigned long);
extern "C" __device__ unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __spirv_ocl_u_mul_hi(x, y);
}
extern "C" __device__ long long __mul64hi(long long x, long long y) {
  return __umul64hi(x, y) - (x >> 63 & y) - (y >> 63 & x);
}
