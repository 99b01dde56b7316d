// Numbers of eight bits, singly and in twos and fours, for host and device code.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

// Only E5M2 has infinities. FNUZ formats have one zero, and use the other's bits for NaN.
enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned int __hip_fp8x4_storage_t;

struct __hip_fp8_format {
  __hip_fp8_interpretation_t kind;

  __HIP_NARROW constexpr bool isFnuz() const { return kind >= __HIP_E4M3_FNUZ; }
  __HIP_NARROW constexpr int mantissaBits() const { return kind % 2 == 0 ? 3 : 2; }
  __HIP_NARROW constexpr int bias() const { return (64 >> mantissaBits()) - !isFnuz(); }
  __HIP_NARROW constexpr unsigned largest() const {
    return isFnuz() ? 0x7f : kind == __HIP_E4M3 ? 0x7e : 0x7b;
  }

  template <class U>
  __HIP_NARROW unsigned nearestOne(U number, __hip_saturation_t saturation) const {
    const __hip_float_parts<decltype(__hip_roundable(number))> x(__hip_roundable(number));
    // What follows the largest number is infinity or NaN.
    // As on AMD's hardware, FNUZ does not saturate an infinity.
    const unsigned limit = largest() + (saturation == __HIP_NOSAT || (isFnuz() && !x.isFinite()));
    const unsigned size = x.rounded(mantissaBits(), bias(), __hip_rn);
    const unsigned sign = size == 0 && isFnuz() ? 0 : x.isNegative() << 7;
    const unsigned result = sign | (size < limit ? size : limit);
    return !x.isNan() ? result : isFnuz() ? 0x80 : 0x7f;
  }

  template <class U>
  __HIP_NARROW __hip_fp8x2_storage_t nearest(U low, U high, __hip_saturation_t saturation) const {
    const unsigned bytes = nearestOne(low, saturation) | nearestOne(high, saturation) << 8;
#if defined(__HIP_DEVICE_COMPILE__)
    if (std::is_same<U, float>::value && saturation == __HIP_SATFINITE)
      return __chip_round_to_fp8_v1(kind, float(low), float(high), bytes);
#endif
    return bytes;
  }

  __HIP_NARROW float value(__hip_fp8_storage_t bits) const {
    const unsigned size = bits & 0x7fu;
    const bool isInfinite = kind == __HIP_E5M2 && size == largest() + 1;
    const bool isNan = isFnuz() ? bits == 0x80 : size > largest() && !isInfinite;
    const unsigned finite = __hip_bit_cast<unsigned>(__hip_widened(size, mantissaBits(), bias()));
    const unsigned result = (isInfinite ? 0x7f800000 : finite) | (bits & 0x80u) << 24;
    const float number = __hip_bit_cast<float>(isNan ? 0x7fffffff : result);
#if defined(__HIP_DEVICE_COMPILE__)
    return __chip_widen_fp8_v1(kind, bits, number);
#else
    return number;
#endif
  }
};

#define __HIP_TO_FP8(name, One, name2, Two, valueOf)                                               \
  __HIP_NARROW __hip_fp8x2_storage_t __hip_cvt_##name2##_to_fp8x2(                                 \
      Two x, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {                     \
    return __hip_fp8_format{kind}.nearest(valueOf(One{x.x}), valueOf(One{x.y}), saturation);       \
  }                                                                                                \
  __HIP_NARROW __hip_fp8_storage_t __hip_cvt_##name##_to_fp8(One x, __hip_saturation_t saturation, \
                                                             __hip_fp8_interpretation_t kind) {    \
    return __hip_fp8_format{kind}.nearest(valueOf(x), valueOf(One{}), saturation);                 \
  }
__HIP_TO_FP8(float, float, float2, float2, float)
__HIP_TO_FP8(double, double, double2, double2, double)
__HIP_TO_FP8(halfraw, __half_raw, halfraw2, __half2_raw, __half2float)
__HIP_TO_FP8(bfloat16raw, __hip_bfloat16_raw, bfloat16raw2, __hip_bfloat162_raw, __bfloat162float)
#undef __HIP_TO_FP8

__HIP_NARROW __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t x,
                                                 __hip_fp8_interpretation_t kind) {
  return __half(__hip_fp8_format{kind}.value(x));
}
__HIP_NARROW __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t x,
                                                     __hip_fp8_interpretation_t kind) {
  return __half2(__hip_cvt_fp8_to_halfraw(x & 0xff, kind), __hip_cvt_fp8_to_halfraw(x >> 8, kind));
}

// What the three widths share. Their constructors saturate.
template <__hip_fp8_interpretation_t Kind, class Storage>
struct __hip_fp8_lanes {
  Storage __x;

  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = Kind;
  static constexpr unsigned __wm = __hip_fp8_format{Kind}.mantissaBits();
  static constexpr unsigned __we = 7 - __wm;

 protected:
  __HIP_NARROW float lane(int i) const { return __hip_fp8_format{Kind}.value(__x >> 8 * i & 0xff); }
  template <class U>
  static __HIP_NARROW unsigned packed(U x, U y = U()) {
    return __hip_fp8_format{Kind}.nearest(x, y, __HIP_SATFINITE);
  }
};

template <__hip_fp8_interpretation_t Kind>
struct __hip_fp8 : __hip_fp8_lanes<Kind, __hip_fp8_storage_t> {
  __hip_fp8() = default;
  template <class U, __hip_if_scalar<U> = 0>
  __HIP_NARROW __hip_fp8(U x) {
    this->__x = this->packed(x);
  }
  __HIP_NARROW __hip_fp8(__half x) : __hip_fp8(float(x)) {}
  __HIP_NARROW __hip_fp8(__hip_bfloat16 x) : __hip_fp8(float(x)) {}
#if defined(__HIP__)
  __HIP_NARROW __hip_fp8(_Float16 x) : __hip_fp8(float(x)) {}
#endif

  __HIP_NARROW operator float() const { return this->lane(0); }
  __HIP_NARROW operator __half() const { return __half(this->lane(0)); }
  __HIP_NARROW operator __hip_bfloat16() const { return __hip_bfloat16(this->lane(0)); }
  __HIP_NARROW explicit operator bool() const { return this->lane(0) != 0; }
  template <class U, typename std::enable_if<std::is_integral<U>::value, int>::type = 0>
  __HIP_NARROW explicit operator U() const {
    return __hip_saturated<U>(this->lane(0));
  }
};

template <__hip_fp8_interpretation_t Kind>
struct __hip_fp8x2 : __hip_fp8_lanes<Kind, __hip_fp8x2_storage_t> {
  __hip_fp8x2() = default;
  template <class U>
  __HIP_NARROW __hip_fp8x2(HIP_vector_type<U, 2> a) {
    this->__x = this->packed(a.x, a.y);
  }
  __HIP_NARROW __hip_fp8x2(__half2 a) : __hip_fp8x2(__half22float2(a)) {}
  __HIP_NARROW __hip_fp8x2(__hip_bfloat162 a) : __hip_fp8x2(__bfloat1622float2(a)) {}

  __HIP_NARROW operator float2() const { return float2(this->lane(0), this->lane(1)); }
  __HIP_NARROW operator __half2() const { return __floats2half2_rn(this->lane(0), this->lane(1)); }
};

template <__hip_fp8_interpretation_t Kind>
struct __hip_fp8x4 : __hip_fp8_lanes<Kind, __hip_fp8x4_storage_t> {
  __hip_fp8x4() = default;
  template <class U>
  __HIP_NARROW __hip_fp8x4(HIP_vector_type<U, 4> a) {
    this->__x = this->packed(a.x, a.y) | this->packed(a.z, a.w) << 16;
  }
  __HIP_NARROW __hip_fp8x4(__half2 low, __half2 high)
      : __hip_fp8x4(float4(low.x, low.y, high.x, high.y)) {}
  __HIP_NARROW __hip_fp8x4(__hip_bfloat162 low, __hip_bfloat162 high)
      : __hip_fp8x4(float4(low.x, low.y, high.x, high.y)) {}

  __HIP_NARROW operator float4() const {
    return float4(this->lane(0), this->lane(1), this->lane(2), this->lane(3));
  }
};

#define __HIP_FP8_TYPES(name, kind)             \
  using __hip_fp8_##name = __hip_fp8<kind>;     \
  using __hip_fp8x2_##name = __hip_fp8x2<kind>; \
  using __hip_fp8x4_##name = __hip_fp8x4<kind>;
__HIP_FP8_TYPES(e4m3, __HIP_E4M3)
__HIP_FP8_TYPES(e5m2, __HIP_E5M2)
__HIP_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__HIP_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
#undef __HIP_FP8_TYPES
