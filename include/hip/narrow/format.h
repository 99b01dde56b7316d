// Rounding to the floating-point formats narrower than float, on the host and on the device.
#pragma once

#include <hip/device/saturate.h>
#include <hip/hip_vector_types.h>

#include <type_traits>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif

#define __HIP_NARROW __host__ __device__ __forceinline__
// A template, as programs bring their own versions of what some release of ROCm lacked.
#define __HIP_REPLACEABLE \
  template <int = 0>      \
  __HIP_NARROW

#if defined(__HIP_DEVICE_COMPILE__)
extern "C" __CHIP_PURE unsigned __chip_round_to_bfloat16_v1(float x);
// Each is an instruction on some GPUs. Elsewhere it is `result`, which must be the same.
extern "C" __CHIP_PURE unsigned __chip_fma_bfloat16_v1(unsigned a, unsigned b, unsigned c,
                                                       unsigned result);
extern "C" __CHIP_PURE unsigned __chip_round_to_fp8_v1(unsigned format, float low, float high,
                                                       unsigned result);
extern "C" __CHIP_PURE float __chip_widen_fp8_v1(unsigned format, unsigned byte, float result);
#endif

#if defined(__HIP__)
// The numbers are halves or else bfloat16, which must be a constant.
extern "C" __device__ unsigned short __chip_atomic_add_single(void* address, unsigned short bits,
                                                              bool isHalf);
extern "C" __device__ unsigned __chip_atomic_add_pair(void* address, unsigned bits, bool isHalf);
#endif

enum __hip_rounding { __hip_rn, __hip_rz, __hip_ru, __hip_rd };

template <class To, class From>
__HIP_NARROW To __hip_bit_cast(From from) {
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// A float or double, taken apart.
template <class T>
struct __hip_float_parts {
  using Word = typename std::conditional<sizeof(T) == 4, unsigned, unsigned long long>::type;
  static constexpr int mantissaBits = sizeof(T) == 4 ? 23 : 52;
  static constexpr int bias = sizeof(T) == 4 ? 127 : 1023;
  static constexpr Word infinity = Word(2 * bias + 1) << mantissaBits;

  __HIP_NARROW explicit __hip_float_parts(T x) : bits(__hip_bit_cast<Word>(x)) {}

  __HIP_NARROW bool isNegative() const { return bits >> (8 * sizeof(T) - 1); }
  __HIP_NARROW int exponent() const { return int(bits >> mantissaBits) & (2 * bias + 1); }
  __HIP_NARROW Word mantissa() const { return bits & ((Word(1) << mantissaBits) - 1); }
  __HIP_NARROW Word magnitude() const { return bits & ~Word(0) >> 1; }
  __HIP_NARROW bool isFinite() const { return magnitude() < infinity; }
  __HIP_NARROW bool isNan() const { return magnitude() > infinity; }
  __HIP_NARROW bool roundsOutward(__hip_rounding mode) const {
    return mode == (isNegative() ? __hip_rd : __hip_ru);
  }

  // The magnitude's bits in a narrower format, as if that had no largest exponent.
  __HIP_NARROW unsigned rounded(int newMantissaBits, int newBias, __hip_rounding mode) const {
#if defined(__HIP_DEVICE_COMPILE__)
    if (sizeof(T) == 4 && mode == __hip_rn && newBias < bias)
      return nearestOfFloat(newMantissaBits, newBias);
#endif
    const Word digits = mantissa() | Word(exponent() != 0) << mantissaBits;
    const int steps = (exponent() != 0 ? exponent() : 1) - bias + newBias - 1;
    const int wanted = mantissaBits - newMantissaBits - (steps < 0 ? steps : 0);
    const int dropped = wanted < mantissaBits + 2 ? wanted : mantissaBits + 2;
    const Word almostOne = (Word(1) << dropped) - 1;
    const Word nudge = mode == __hip_rn      ? almostOne / 2 + (digits >> dropped & 1)
                       : roundsOutward(mode) ? almostOne
                                             : 0;
    return unsigned((digits + nudge) >> dropped) + (steps < 0 ? 0 : steps << newMantissaBits);
  }

  // The same in a quarter of the instructions, where additions are known to round to nearest.
  // Adding a power of two that is larger by the dropped bits leaves the others in the lowest ones.
  __HIP_NARROW unsigned nearestOfFloat(int newMantissaBits, int newBias) const {
    const int dropped = 23 - newMantissaBits;
    const unsigned least = unsigned(bias - newBias + 1) << 23;
    // Anything above 2^64 overflows too.
    const unsigned whole = unsigned(magnitude()), size = whole < 0x5f800000 ? whole : 0x5f800000;
    const unsigned own = size & 0x7f800000, scale = own < least ? least : own;
    const unsigned power = scale + (unsigned(dropped) << 23);
    return __hip_bit_cast<unsigned>(__hip_bit_cast<float>(size) + __hip_bit_cast<float>(power)) -
           power + ((scale - least) >> dropped);
  }

  Word bits;
};

// The value of a finite magnitude in a format whose every number is a normal float. The second
// reading is that of a subnormal number, and is the lesser only for those.
__HIP_NARROW float __hip_widened(unsigned magnitude, int mantissaBits, int bias) {
  const float normal =
      __hip_bit_cast<float>((magnitude << (23 - mantissaBits)) + ((127 - bias) << 23));
  const float subnormal = 2 * normal - __hip_bit_cast<float>((128 - bias) << 23);
  return __builtin_fabsf(subnormal < normal ? subnormal : normal);
}

// A number as a float or double that every narrower format rounds as it would the number: where
// digits are lost, the last one is made odd, so that it cannot pass for a tie or an exact value.
template <class U, typename std::enable_if<std::is_integral<U>::value, int>::type = 0>
__HIP_NARROW float __hip_roundable(U x) {
  const bool negative = std::is_signed<U>::value && static_cast<long long>(x) < 0;
  const unsigned long long size = negative ? 0ULL - x : x;
  const int dropped = size >> 24 == 0 ? 0 : 40 - __builtin_clzll(size);
  const unsigned kept = unsigned(size >> dropped) | (size >> dropped << dropped != size);
  return float(kept) * __hip_bit_cast<float>(unsigned(negative) << 31 | (127 + dropped) << 23);
}
__HIP_NARROW float __hip_roundable(float x) { return x; }
__HIP_NARROW double __hip_roundable(double x) { return x; }
__HIP_NARROW double __hip_roundable(long double x) { return double(x); }

// x * y + z in the same way, where the product is exact.
__HIP_NARROW float __hip_roundable_fma(float x, float y, float z) {
  const float product = x * y, sum = __builtin_fmaf(x, y, z);
  const float error =
      __builtin_fabsf(product) < __builtin_fabsf(z) ? (z - sum) + product : (product - sum) + z;
  if (error == 0 || !__hip_float_parts<float>(error).isFinite()) return sum;
  return __hip_bit_cast<float>((__hip_bit_cast<unsigned>(sum) - ((error < 0) != (sum < 0))) | 1);
}

#if defined(__clang__)
#define __HIP_UNFUSED _Pragma("clang fp contract(off)")
#else
#define __HIP_UNFUSED
#endif
__HIP_NARROW float __hip_unfused_sum(float x, float y) { __HIP_UNFUSED return x + y; }
__HIP_NARROW float __hip_unfused_product(float x, float y) { __HIP_UNFUSED return x * y; }
#undef __HIP_UNFUSED

// A format of 16 bits, laid out as IEEE 754's are.
template <int MantissaBits>
struct __hip_short_format {
  static constexpr int bias = (1 << (14 - MantissaBits)) - 1;
  static constexpr unsigned infinity = (2 * bias + 1) << MantissaBits;
  static constexpr unsigned nan = 0x7fff;

  template <class U>
  static __HIP_NARROW unsigned short round(U number, __hip_rounding mode) {
    const __hip_float_parts<decltype(__hip_roundable(number))> x(__hip_roundable(number));
    if (x.isNan()) return nan;
    const bool mayOverflow = mode == __hip_rn || x.roundsOutward(mode) || !x.isFinite();
    const unsigned size = x.rounded(MantissaBits, bias, mode), limit = infinity - !mayOverflow;
    return x.isNegative() << 15 | (size < limit ? size : limit);
  }

  // Gives `result`, which is `a operation b`, or with 'f' a * b + c, of numbers or of pairs.
  template <class T>
  static __HIP_NARROW T orInstruction(T result, char /*operation*/, T /*a*/, T /*b*/, T = T()) {
    return result;
  }
};

struct __hip_bfloat16_format : __hip_short_format<7> {
  template <class U>
  static __HIP_NARROW unsigned short nearest(U x) {
    return round(x, __hip_rn);
  }
  static __HIP_NARROW unsigned short nearest(float x) {
#if defined(__HIP_DEVICE_COMPILE__)
    if (!__builtin_constant_p(x)) return __chip_round_to_bfloat16_v1(x);
#endif
    const unsigned bits = __hip_bit_cast<unsigned>(x);
    return bits << 1 > infinity << 17 ? nan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  static __HIP_NARROW float value(unsigned short bits) {
    return __hip_bit_cast<float>(unsigned(bits) << 16);
  }
  static __HIP_NARROW unsigned short fma(float x, float y, float z) {
    return nearest(__hip_roundable_fma(x, y, z));
  }
#if defined(__HIP_DEVICE_COMPILE__)
  template <class T>
  static __HIP_NARROW T orInstruction(T result, char operation, T a, T b, T c = T()) {
    using Bits = typename std::conditional<sizeof(T) == 2, unsigned short, unsigned>::type;
    constexpr unsigned ones = 0x3f803f80, signs = 0x80008000;
    const unsigned x = __hip_bit_cast<Bits>(a), y = __hip_bit_cast<Bits>(b);
    const unsigned z = __hip_bit_cast<Bits>(c), same = __hip_bit_cast<Bits>(result);
    return __hip_bit_cast<T>(Bits(operation == '+' ? __chip_fma_bfloat16_v1(x, ones, y, same)
                                  : operation == '-'
                                      ? __chip_fma_bfloat16_v1(y, ones | signs, x, same)
                                  : operation == '*' ? __chip_fma_bfloat16_v1(x, y, signs, same)
                                  : operation == 'f' ? __chip_fma_bfloat16_v1(x, y, z, same)
                                                     : same));
  }
#endif
};

// On the device these go through _Float16. The optimiser then turns a float operation between two
// conversions into the half instruction, which has the same result.
struct __hip_half_format : __hip_short_format<10> {
#if defined(__HIP_DEVICE_COMPILE__)
  template <class U>
  static __HIP_NARROW unsigned short nearest(U x) {
    return __hip_bit_cast<unsigned short>(static_cast<_Float16>(x));
  }
  static __HIP_NARROW float value(unsigned short bits) { return __hip_bit_cast<_Float16>(bits); }
  static __HIP_NARROW unsigned short fma(float x, float y, float z) {
    return nearest(__builtin_elementwise_fma(_Float16(x), _Float16(y), _Float16(z)));
  }
#else
  template <class U>
  static __HIP_NARROW unsigned short nearest(U x) {
    return round(x, __hip_rn);
  }
  static __HIP_NARROW float value(unsigned short bits) {
    const unsigned size = bits & 0x7fffu;
    const float result = size < infinity ? __hip_widened(size, 10, bias)
                                         : __hip_bit_cast<float>(0x7f800000 | size << 13);
    return size == bits ? result : -result;
  }
  static __HIP_NARROW unsigned short fma(float x, float y, float z) {
    return nearest(__hip_roundable_fma(x, y, z));
  }
#endif
};
