// The four 8-bit formats, on the device and the host.
#include <hip/hip_fp8.h>

#include "narrow.h"

constexpr Format kFormats[] = {{4, -6, 448}, {3, -14, 57344}, {4, -7, 240}, {3, -15, 57344}};

float decoded(int kind, uint8_t bits) {
  if (kind >= __HIP_E4M3_FNUZ && bits == 0x80) return NAN;
  return kFormats[kind].decoded(bits, 8, kind == __HIP_E5M2);
}

float nearest(int kind, long double x, bool saturates = true) {
  if (std::isinf(x) && kind >= __HIP_E4M3_FNUZ) return NAN;
  float result = kFormats[kind].rounded(x, rintl);
  if (std::isinf(result) && saturates) result = copysignl(kFormats[kind].largest, x);
  if (std::isinf(result) && kind != __HIP_E5M2) return NAN;
  return kind >= __HIP_E4M3_FNUZ ? result + 0 : result;
}

template <class One>
__host__ __device__ One withBits(unsigned bits) {
  One number;
  number.__x = bits;
  return number;
}

// A byte from the middle of x's digits.
__host__ __device__ uint8_t byteOf(float x) { return std::bit_cast<unsigned>(x) >> 4; }

#define CASES(name, kind)                                                                   \
  SAME(float(withBits<__hip_fp8_##name>(byteOf(y))), decoded(kind, byteOf(y))),             \
      SAME(float(__half(__hip_cvt_fp8x2_to_halfraw2(byteOf(y) << 8, kind).y)),              \
           decoded(kind, byteOf(y))),                                                       \
      SAME(float(__hip_fp8_##name(x)), nearest(kind, x)),                                   \
      SAME(float(withBits<__hip_fp8_##name>(__hip_cvt_float_to_fp8(x, __HIP_NOSAT, kind))), \
           nearest(kind, x, false)),                                                        \
      SAME(int(__hip_fp8_##name(x)), clamped<int>(truncl(nearest(kind, x)))),               \
      SAME(float(__hip_fp8_##name(__half(x))), nearest(kind, float(__half(x)))),            \
      SAME(float(__hip_fp8_##name(_Float16(x))), nearest(kind, float(__half(x)))),          \
      SAME(float(__hip_fp8_##name(byteOf(y) - 128)), nearest(kind, byteOf(y) - 128)),       \
      SAME(static_cast<float2>(__hip_fp8x2_##name(float2(x, y))).y, nearest(kind, y)),      \
      SAME(static_cast<float4>(__hip_fp8x4_##name(float4(x, y, x, z))).w, nearest(kind, z))

int main() {
  static_assert(sizeof(__hip_fp8_e4m3) == 1 && sizeof(__hip_fp8x4_e5m2_fnuz) == 4);
  auto inputs = aroundTies<float>(kFormats[__HIP_E4M3_FNUZ]);
  for (const auto& more : aroundTies<float>(kFormats[__HIP_E5M2_FNUZ])) inputs.push_back(more);
  compare<true>(inputs, CASES(e4m3, __HIP_E4M3), CASES(e5m2, __HIP_E5M2),
                CASES(e4m3_fnuz, __HIP_E4M3_FNUZ), CASES(e5m2_fnuz, __HIP_E5M2_FNUZ));
  if (hasDoubles()) {
    compare<true>(aroundTies<double>(kFormats[__HIP_E4M3]),
                  SAME(float(__hip_fp8_e4m3(x)), nearest(__HIP_E4M3, x)));
  }
  return verdict();
}
