// Arithmetic, comparisons and math functions of a 16-bit floating-point type. See family.h.

// Each defines a function of single values by an expression, and one that applies it to pairs.
#define __HIP_UNARY(Where, name, pairName, result)          \
  Where __HIP_T name(__HIP_T a) { return __HIP_T(result); } \
  Where __HIP_T2 pairName(__HIP_T2 a) { return {name(a.x), name(a.y)}; }
#define __HIP_BINARY(name, pairName, result)                                       \
  __HIP_REPLACEABLE __HIP_T name(__HIP_T a, __HIP_T b) { return __HIP_T(result); } \
  __HIP_REPLACEABLE __HIP_T2 pairName(__HIP_T2 a, __HIP_T2 b) {                    \
    return {name(a.x, b.x), name(a.y, b.y)};                                       \
  }
#define __HIP_OPERATION(name, pairName, operation, result)                                         \
  __HIP_REPLACEABLE __HIP_T name(__HIP_T a, __HIP_T b) {                                           \
    return __HIP_FORMAT::orInstruction(__HIP_T(result), operation, a, b);                          \
  }                                                                                                \
  __HIP_REPLACEABLE __HIP_T2 pairName(__HIP_T2 a, __HIP_T2 b) {                                    \
    return __HIP_FORMAT::orInstruction(__HIP_T2(name(a.x, b.x), name(a.y, b.y)), operation, a, b); \
  }
#define __HIP_TERNARY(name, pairName, result)                                                 \
  __HIP_REPLACEABLE __HIP_T name(__HIP_T a, __HIP_T b, __HIP_T c) { return __HIP_T(result); } \
  __HIP_REPLACEABLE __HIP_T2 pairName(__HIP_T2 a, __HIP_T2 b, __HIP_T2 c) {                   \
    return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)};                                        \
  }

// From the bits, so that they also work under -ffast-math.
__HIP_REPLACEABLE bool __hisnan(__HIP_T a) {
  return (__hip_bit_cast<unsigned short>(a) & 0x7fffu) > __HIP_FORMAT::infinity;
}
__HIP_REPLACEABLE bool __hisinf(__HIP_T a) {
  return (__hip_bit_cast<unsigned short>(a) & 0x7fffu) == __HIP_FORMAT::infinity;
}
__HIP_REPLACEABLE __HIP_T2 __hisnan2(__HIP_T2 a) {
  return {__HIP_T(__hisnan(a.x)), __HIP_T(__hisnan(a.y))};
}
__HIP_REPLACEABLE __HIP_T2 __hisinf2(__HIP_T2 a) {
  return {__HIP_T(__hisinf(a.x)), __HIP_T(__hisinf(a.y))};
}

// Pairs give 1.0 or 0.0 for each half, a mask, or with b whether both hold.
#define __HIP_COMPARISON(name, holds)                                                     \
  __HIP_REPLACEABLE bool __h##name(__HIP_T a, __HIP_T b) { return holds; }                \
  __HIP_REPLACEABLE __HIP_T2 __h##name##2(__HIP_T2 a, __HIP_T2 b) {                       \
    return {__HIP_T(__h##name(a.x, b.x)), __HIP_T(__h##name(a.y, b.y))};                  \
  }                                                                                       \
  __HIP_REPLACEABLE unsigned __h##name##2_mask(__HIP_T2 a, __HIP_T2 b) {                  \
    return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0); \
  }                                                                                       \
  __HIP_REPLACEABLE bool __hb##name##2(__HIP_T2 a, __HIP_T2 b) {                          \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
  }
__HIP_COMPARISON(eq, float(a) == float(b))
__HIP_COMPARISON(lt, float(a) < float(b))
__HIP_COMPARISON(le, float(a) <= float(b))
__HIP_COMPARISON(gt, float(a) > float(b))
__HIP_COMPARISON(ge, float(a) >= float(b))
__HIP_COMPARISON(ne, __hlt(a, b) || __hgt(a, b))
// With a u, they also hold for NaN.
__HIP_COMPARISON(equ, !__hne(a, b))
__HIP_COMPARISON(ltu, !__hge(a, b))
__HIP_COMPARISON(leu, !__hgt(a, b))
__HIP_COMPARISON(gtu, !__hle(a, b))
__HIP_COMPARISON(geu, !__hlt(a, b))
__HIP_COMPARISON(neu, !__heq(a, b))
#undef __HIP_COMPARISON

// Into [0, 1], and NaN to zero.
__HIP_REPLACEABLE __HIP_T __clamp_01(__HIP_T a) {
  return float(a) > 1 ? __HIP_T(1.0f) : float(a) > 0 ? a : __HIP_T(0.0f);
}

__HIP_UNARY(__HIP_REPLACEABLE, __hneg, __hneg2, -float(a))
__HIP_UNARY(__HIP_REPLACEABLE, __habs, __habs2,
            __HIP_NAMED(__ushort_as_, )(__HIP_NAMED(__, _as_ushort)(a) & 0x7fff))
__HIP_OPERATION(__hadd, __hadd2, '+', float(a) + float(b))
__HIP_OPERATION(__hsub, __hsub2, '-', float(a) - float(b))
__HIP_OPERATION(__hmul, __hmul2, '*', float(a) * float(b))
__HIP_BINARY(__hdiv, __h2div, float(a) / float(b))
__HIP_OPERATION(__hadd_rn, __hadd2_rn, '+', __hip_unfused_sum(float(a), float(b)))
__HIP_OPERATION(__hsub_rn, __hsub2_rn, '-', __hip_unfused_sum(float(a), -float(b)))
__HIP_OPERATION(__hmul_rn, __hmul2_rn, '*', __hip_unfused_product(float(a), float(b)))
__HIP_BINARY(__hadd_sat, __hadd2_sat, __clamp_01(__hadd(a, b)))
__HIP_BINARY(__hsub_sat, __hsub2_sat, __clamp_01(__hsub(a, b)))
__HIP_BINARY(__hmul_sat, __hmul2_sat, __clamp_01(__hmul(a, b)))
__HIP_BINARY(__hmax, __hmax2, __builtin_fmaxf(float(a), float(b)))
__HIP_BINARY(__hmin, __hmin2, __builtin_fminf(float(a), float(b)))
__HIP_BINARY(__hmax_nan, __hmax2_nan, __hisnan(a) ? a : __hisnan(b) ? b : __hmax(a, b))
__HIP_BINARY(__hmin_nan, __hmin2_nan, __hisnan(a) ? a : __hisnan(b) ? b : __hmin(a, b))
__HIP_REPLACEABLE __HIP_T __hfma(__HIP_T a, __HIP_T b, __HIP_T c) {
  const unsigned short bits = __HIP_FORMAT::fma(float(a), float(b), float(c));
  return __HIP_FORMAT::orInstruction(__HIP_NAMED(__ushort_as_, )(bits), 'f', a, b, c);
}
__HIP_REPLACEABLE __HIP_T2 __hfma2(__HIP_T2 a, __HIP_T2 b, __HIP_T2 c) {
  const __HIP_T2 result(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
  return __HIP_FORMAT::orInstruction(result, 'f', a, b, c);
}
__HIP_TERNARY(__hfma_sat, __hfma2_sat, __clamp_01(__hfma(a, b, c)))
__HIP_TERNARY(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), __HIP_T(0.0f)))

// a * b + c, of complex numbers.
__HIP_REPLACEABLE __HIP_T2 __hcmadd(__HIP_T2 a, __HIP_T2 b, __HIP_T2 c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#if defined(__HIP__)
#define __HIP_MATH(name) \
  __HIP_UNARY(template <int = 0> __CHIP_INLINE, h##name, h2##name, name##f(float(a)))
// clang-format off
__HIP_MATH(ceil) __HIP_MATH(floor) __HIP_MATH(rint) __HIP_MATH(trunc) __HIP_MATH(sqrt)
__HIP_MATH(rsqrt) __HIP_MATH(sin) __HIP_MATH(cos) __HIP_MATH(tanh) __HIP_MATH(exp) __HIP_MATH(exp2)
__HIP_MATH(exp10) __HIP_MATH(log) __HIP_MATH(log2) __HIP_MATH(log10)
__HIP_UNARY(template <int = 0> __CHIP_INLINE, hrcp, h2rcp, 1 / float(a))
// clang-format on
#undef __HIP_MATH

// Templates, as many programs bring their own.
#define __HIP_ATOMIC_ADD(name, T, add, Bits)                                             \
  template <int = 0>                                                                     \
  __CHIP_INLINE T name(T* address, T value) {                                            \
    return __hip_bit_cast<T>(add(address, __hip_bit_cast<Bits>(value),                   \
                                 std::is_same<__HIP_FORMAT, __hip_half_format>::value)); \
  }
    // clang-format off
__HIP_ATOMIC_ADD(atomicAdd, __HIP_T, __chip_atomic_add_single, unsigned short)
__HIP_ATOMIC_ADD(atomicAdd, __HIP_T2, __chip_atomic_add_pair, unsigned)
__HIP_ATOMIC_ADD(unsafeAtomicAdd, __HIP_T, __chip_atomic_add_single, unsigned short)
__HIP_ATOMIC_ADD(unsafeAtomicAdd, __HIP_T2, __chip_atomic_add_pair, unsigned)
// clang-format on
#undef __HIP_ATOMIC_ADD
#endif

#undef __HIP_TERNARY
#undef __HIP_OPERATION
#undef __HIP_BINARY
#undef __HIP_UNARY
