// Conversions of a 16-bit floating-point type, and the packing of its pairs. See family.h.

__HIP_NARROW short __HIP_NAMED(__, _as_short)(__HIP_T x) { return __hip_bit_cast<short>(x); }
__HIP_NARROW __HIP_T __HIP_NAMED(__short_as_, )(short bits) {
  return __hip_bit_cast<__HIP_T>(bits);
}

__HIP_NARROW float __HIP_NAMED(__, 2float)(__HIP_T x) { return float(x); }
__HIP_NARROW __HIP_T __HIP_NAMED(__float2, )(float x) { return __HIP_T(x); }
__HIP_NARROW __HIP_T __HIP_NAMED(__double2, )(double x) { return __HIP_T(x); }

#define __HIP_FROM_IN_MODE(name, From, mode)                              \
  __HIP_REPLACEABLE __HIP_T __HIP_NAMED(__##name##2, _##mode)(From x) {   \
    return __hip_bit_cast<__HIP_T>(__HIP_FORMAT::round(x, __hip_##mode)); \
  }
#define __HIP_FROM(name, From)                                                           \
  __HIP_REPLACEABLE __HIP_T __HIP_NAMED(__##name##2, _rn)(From x) { return __HIP_T(x); } \
  __HIP_FROM_IN_MODE(name, From, rz)                                                     \
  __HIP_FROM_IN_MODE(name, From, ru)                                                     \
  __HIP_FROM_IN_MODE(name, From, rd)
#define __HIP_TO_IN_MODE(name, Integer, mode, whole)                       \
  __HIP_REPLACEABLE Integer __HIP_NAMED(__, 2##name##_##mode)(__HIP_T x) { \
    return __hip_saturated<Integer>(whole(float(x)));                      \
  }
#define __HIP_INTEGER(name, Integer)                   \
  __HIP_FROM(name, Integer)                            \
  __HIP_TO_IN_MODE(name, Integer, rn, __builtin_rintf) \
  __HIP_TO_IN_MODE(name, Integer, rz, float)           \
  __HIP_TO_IN_MODE(name, Integer, ru, __builtin_ceilf) \
  __HIP_TO_IN_MODE(name, Integer, rd, __builtin_floorf)
__HIP_FROM(float, float)
__HIP_INTEGER(short, short)
__HIP_INTEGER(ushort, unsigned short)
__HIP_INTEGER(int, int)
__HIP_INTEGER(uint, unsigned)
__HIP_INTEGER(ll, long long)
__HIP_INTEGER(ull, unsigned long long)
#undef __HIP_INTEGER
#undef __HIP_TO_IN_MODE
#undef __HIP_FROM
#undef __HIP_FROM_IN_MODE

__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(make_, 2)(__HIP_T low, __HIP_T high) { return {low, high}; }
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__halves2, 2)(__HIP_T low, __HIP_T high) {
  return {low, high};
}
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__floats2, 2_rn)(float low, float high) {
  return {__HIP_T(low), __HIP_T(high)};
}
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__float2, 2_rn)(float x) { return {__HIP_T(x), __HIP_T(x)}; }
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__float22, 2_rn)(float2 a) {
  return {__HIP_T(a.x), __HIP_T(a.y)};
}
__HIP_REPLACEABLE float2 __HIP_NAMED(__, 22float2)(__HIP_T2 a) {
  return float2(float(a.x), float(a.y));
}

__HIP_REPLACEABLE float __low2float(__HIP_T2 a) { return float(a.x); }
__HIP_REPLACEABLE float __high2float(__HIP_T2 a) { return float(a.y); }
__HIP_REPLACEABLE __HIP_T __HIP_NAMED(__low2, )(__HIP_T2 a) { return a.x; }
__HIP_REPLACEABLE __HIP_T __HIP_NAMED(__high2, )(__HIP_T2 a) { return a.y; }
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__low2, 2)(__HIP_T2 a) { return {a.x, a.x}; }
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__high2, 2)(__HIP_T2 a) { return {a.y, a.y}; }
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__lows2, 2)(__HIP_T2 a, __HIP_T2 b) { return {a.x, b.x}; }
__HIP_REPLACEABLE __HIP_T2 __HIP_NAMED(__highs2, 2)(__HIP_T2 a, __HIP_T2 b) { return {a.y, b.y}; }
__HIP_REPLACEABLE __HIP_T2 __lowhigh2highlow(__HIP_T2 a) { return {a.y, a.x}; }
