/* Complex numbers as float2 and double2, for C, C++ and device code. */
#pragma once

#include <hip/hip_vector_types.h>
#include <math.h>

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

#define __HIP_COMPLEX static inline __host__ __device__

#define __HIP_COMPLEX_FUNCTIONS(Z, T, f)                                             \
  __HIP_COMPLEX Z make_##Z(T re, T im) { return make_##T##2(re, im); }               \
  __HIP_COMPLEX T hipCreal##f(Z z) { return z.x; }                                   \
  __HIP_COMPLEX T hipCimag##f(Z z) { return z.y; }                                   \
  __HIP_COMPLEX Z hipConj##f(Z z) { return make_##Z(z.x, -z.y); }                    \
  __HIP_COMPLEX T hipCsqabs##f(Z z) { return z.x * z.x + z.y * z.y; }                \
  __HIP_COMPLEX T hipCabs##f(Z z) { return hypot##f(z.x, z.y); }                     \
  __HIP_COMPLEX Z hipCadd##f(Z a, Z b) { return make_##Z(a.x + b.x, a.y + b.y); }    \
  __HIP_COMPLEX Z hipCsub##f(Z a, Z b) { return make_##Z(a.x - b.x, a.y - b.y); }    \
  __HIP_COMPLEX Z hipCmul##f(Z a, Z b) {                                             \
    return make_##Z(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);                   \
  }                                                                                  \
  __HIP_COMPLEX Z hipCfma##f(Z a, Z b, Z c) {                                        \
    return make_##Z(a.x * b.x + c.x - a.y * b.y, a.y * b.x + c.y + a.x * b.y);       \
  }                                                                                  \
  /* Scaled, so that the divisor's square stays in range. */                         \
  __HIP_COMPLEX Z hipCdiv##f(Z a, Z b) {                                             \
    const T size = fabs##f(b.x) + fabs##f(b.y);                                      \
    const Z unit = make_##Z(b.x / size, -b.y / size), product = hipCmul##f(a, unit); \
    const T divisor = hipCsqabs##f(unit) * size;                                     \
    return make_##Z(product.x / divisor, product.y / divisor);                       \
  }
__HIP_COMPLEX_FUNCTIONS(hipFloatComplex, float, f)
__HIP_COMPLEX_FUNCTIONS(hipDoubleComplex, double, )
#undef __HIP_COMPLEX_FUNCTIONS

__HIP_COMPLEX hipComplex make_hipComplex(float re, float im) { return make_float2(re, im); }
__HIP_COMPLEX hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
  return make_float2((float)z.x, (float)z.y);
}
__HIP_COMPLEX hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) {
  return make_double2(z.x, z.y);
}

#undef __HIP_COMPLEX
