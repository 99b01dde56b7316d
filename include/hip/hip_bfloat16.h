/* hip_bfloat16, the older bfloat16 type that ROCm's libraries use. */
#pragma once

#if !defined(__cplusplus)

typedef struct {
  unsigned short data;
} hip_bfloat16;

#else

#include <hip/narrow/format.h>

#if !defined(__HIPCC_RTC__)
#include <ostream>
#endif

struct hip_bfloat16 {
  unsigned short data;

  enum truncate_t { truncate };

  hip_bfloat16() = default;
  __HIP_NARROW explicit hip_bfloat16(float x) : data(__hip_bfloat16_format::nearest(x)) {}
  __HIP_NARROW explicit hip_bfloat16(float x, truncate_t)
      : data(__hip_bfloat16_format::round(x, __hip_rz)) {}
  __HIP_NARROW hip_bfloat16& operator=(float x) { return *this = hip_bfloat16(x); }
  __HIP_NARROW operator float() const { return __hip_bfloat16_format::value(data); }

  static __HIP_NARROW hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
  static __HIP_NARROW hip_bfloat16 round_to_bfloat16(float x, truncate_t) {
    return hip_bfloat16(x, truncate);
  }
};

struct hip_bfloat16_public {
  unsigned short data;
};

#define __HIP_OPERATOR(op)                                                \
  __HIP_NARROW hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) { \
    return hip_bfloat16(float(a) op float(b));                            \
  }                                                                       \
  __HIP_NARROW hip_bfloat16& operator op##=(hip_bfloat16 & a, hip_bfloat16 b) { return a = a op b; }
__HIP_OPERATOR(+)
__HIP_OPERATOR(-)
__HIP_OPERATOR(*)
__HIP_OPERATOR(/)
#undef __HIP_OPERATOR

#define __HIP_COMPARISON(op) \
  __HIP_NARROW bool operator op(hip_bfloat16 a, hip_bfloat16 b) { return float(a) op float(b); }
__HIP_COMPARISON(==)
__HIP_COMPARISON(!=)
__HIP_COMPARISON(<)
__HIP_COMPARISON(<=)
__HIP_COMPARISON(>)
__HIP_COMPARISON(>=)
#undef __HIP_COMPARISON

__HIP_NARROW hip_bfloat16 operator+(hip_bfloat16 a) { return a; }
__HIP_NARROW hip_bfloat16 operator-(hip_bfloat16 a) { return a.data ^= 0x8000, a; }
__HIP_NARROW hip_bfloat16& operator++(hip_bfloat16& a) { return a = a + 1.0f; }
__HIP_NARROW hip_bfloat16& operator--(hip_bfloat16& a) { return a = a - 1.0f; }
__HIP_NARROW hip_bfloat16 operator++(hip_bfloat16& a, int) {
  const hip_bfloat16 old = a;
  return ++a, old;
}
__HIP_NARROW hip_bfloat16 operator--(hip_bfloat16& a, int) {
  const hip_bfloat16 old = a;
  return --a, old;
}

#if !defined(__HIPCC_RTC__)
inline std::ostream& operator<<(std::ostream& stream, const hip_bfloat16& x) {
  return stream << float(x);
}
#endif

namespace std {
__HIP_NARROW constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__HIP_NARROW constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
__HIP_NARROW constexpr bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
}  // namespace std

#endif
