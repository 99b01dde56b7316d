// Vector types, complex numbers, halves and constants, as C++11 for any compiler. Each function
// gives the line of its first wrong result, or zero.
#pragma once

#include <hip/device_functions.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
#include <hip/math_functions.h>
#include <hip/texture_types.h>

#define HOLDS(...) \
  if (!(__VA_ARGS__)) return __LINE__

static_assert(sizeof(char3) == 3 && sizeof(float3) == 12 && alignof(float3) == 4, "");
static_assert(alignof(short2) == 4 && alignof(float4) == 16 && sizeof(double4) == 32, "");
static_assert(sizeof(half) == 2 && alignof(half2) == 4 && sizeof(__hip_bfloat162) == 4, "");
static_assert(std::is_trivial<float4>::value, "");
static_assert(std::is_trivial<half2>::value, "");
static_assert(std::is_same<hipTexRef, textureReference*>::value, "");
static_assert(make_int3(1, 2, 3).z == 3, "");

// `one` is 1, but the compiler does not know.
__host__ __device__ inline int checkVectors(int one) {
  const int4 a = make_int4(one, -2, 30, 400), b{3, 5, 7, 9 * one};
  HOLDS(a + b == int4(4, 3, 37, 409) && a - b == int4(-2, -7, 23, 391));
  HOLDS(a * b == int4(3, -10, 210, 3600) && a / b == int4(0, 0, 4, 44) &&
        a % b == int4(1, -2, 2, 4));
  HOLDS((a & b) == int4(1, 4, 6, 0) && (a | b) == int4(3, -1, 31, 409) &&
        (a ^ b) == int4(2, -5, 25, 409));
  HOLDS((b << 2) == 4 * b && (a >> 1) == int4(0, -1, 15, 200) && ~a == -a - 1 &&
        a != int4(1, -2, 30, 0));
  HOLDS(int3(7 * one) == 7 && 7 == char2(7, 7 * one) && a != 1 && 1 != a);
  HOLDS(a[one] == -2 && a.w == 400);
  uchar3 bytes = make_uchar3(250, one, 0);
  bytes += 10;
  HOLDS(bytes++ == uchar3(4, 11, 10) && --bytes == uchar3(4, 11, 10));
  float2 point(3 * one, 0.5);
  point *= point;
  point[one] -= 1;
  HOLDS(point == float2(9, -0.75) && 9 / point == float2(1, -12) &&
        point / 2 == float2(4.5, -0.375));
  HOLDS((make_ulonglong1(one) << 40).x == 1ULL << 40 && longlong2(one).y == 1);
  return 0;
}

__host__ __device__ inline int checkComplex(int one) {
  const hipComplex a = make_hipComplex(3 * one, 4), b = make_hipFloatComplex(1, -one);
  HOLDS(hipCrealf(a) == 3 && hipCimagf(hipConjf(a)) == -4 && hipCsqabsf(a) == 25);
  HOLDS(hipCaddf(a, b) == float2(4, 3) && hipCsubf(a, b) == float2(2, 5));
  HOLDS(hipCmulf(a, b) == float2(7, 1) && hipCfmaf(a, b, a) == float2(10, 5));
  // The squares of these overflow.
  const float huge = HIP_TWO_TO_126_F / 8;
  HOLDS(fabsf(hipCabsf(a * huge) / huge - 5) < 1e-5f);
  HOLDS(hipCdivf(a * huge, b * huge) == float2(-0.5, 3.5));
  return 0;
}

__host__ __device__ inline int checkNarrowFloats(int one) {
  const half third = half(one) / half(3);
  HOLDS(__half_as_ushort(third) == 0x3555 && __half_raw(third).x == 0x3555);
  HOLDS(__hfma2(__half2half2(2 * one), half2(3, 4), half2(1, 0.5)) == half2(7, 8.5));
  HOLDS((half2(one, 2) *= 3) == half2(3, 6) && __half2_raw(half2(2, one)).y.x == 0x3c00);
  HOLDS(__hcmadd(half2(3 * one, 4), half2(1, -1), half2(3, 4)) == half2(10, 5));
  HOLDS(__lows2half2(half2(one, 2), half2(3, 4)) == half2(1, 3) &&
        __high2half2(half2(2, one)) == half2(1, 1));
  HOLDS(__hisinf(HIPRT_MAX_NORMAL_FP16 * half(2 * one)) && float(HIPRT_ONE_BF16) == one);
  HOLDS(__bfloat16_as_ushort(__hip_bfloat16(one) / __hip_bfloat16(3)) == 0x3eab);
  hip_bfloat16 old(2.0f * one);
  old *= old;
  HOLDS((++old).data == 0x40a0);
  HOLDS(operator==(old, old) && operator<(-old, old) && old > 4 && 5.0 >= old);
  volatile __half_raw raw = {};
  raw.x = 0x4000 * one;
  half two;
  HOLDS((two = raw) == half(2) && half(static_cast<volatile __half_raw&&>(raw)) == two);
#if defined(__HIP__)
  half2 pair(one, 2);
  pair.data.y += pair.data.x;
  HOLDS(pair == half2(1, 3) && half2(pair.data * pair.data) == half2(1, 9));
#endif
  HOLDS(__hip_fp8_e4m3(1000 * one).__x == 0x7e && __hip_fp8x2_e5m2(half2(one, -2)).__x == 0xc03c);
  return 0;
}

__host__ __device__ inline int checkConstants(int one) {
  HOLDS(fabsf(sinf(HIP_PIO4_F * one) - HIP_SQRT_HALF_F) < 2e-7f && HIP_PI_F == 2 * HIP_PIO2_F);
  HOLDS(fabsf(HIP_L2E_F * HIP_LN2_F - one) < 2e-7f && fabsf(HIP_L2T_F * HIP_LG2_F - one) < 2e-7f);
  HOLDS(HIP_MAX_NORMAL_F * (2 * one) == HIP_INF_F && HIP_MIN_DENORM_F / (2 * one) == 0);
  static_assert(HIP_PI == M_PI && HIP_L2E == M_LOG2E && HIP_LNT == M_LN10 && HIP_LGE == M_LOG10E,
                "");
  static_assert(HIP_SQRT_TWO == M_SQRT2 && HIP_2_OVER_PI == M_2_PI && HIP_PIO4 == M_PI_4, "");
  return 0;
}

__host__ __device__ inline int checkTypes(int one) {
  if (const int line = checkVectors(one)) return line;
  if (const int line = checkComplex(one)) return line;
  if (const int line = checkNarrowFloats(one)) return line;
  return checkConstants(one);
}
