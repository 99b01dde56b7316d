// Math functions in terms of OpenCL's built-ins, which chip-jit maps to libdevice for NVIDIA.
#include <hip/device/c_math.h>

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

#define PRIVATE __attribute__((opencl_private))

// NOLINTBEGIN: only a C cast changes address space.
#define OTHERS(T, f)                                                        \
  UNARY_AS(T, nearbyint##f, rint)                                           \
  BINARY_AS(T, int, ldexp##f, ldexp)                                        \
  BINARY_AS(T, int, scalbn##f, ldexp)                                       \
  BINARY_AS(T, int, powi##f, pown)                                          \
  __CHIP_PURE int __spirv_ocl_ilogb(T);                                     \
  __device__ T __spirv_ocl_frexp(T, PRIVATE int*);                          \
  extern "C" {                                                              \
  __device__ T fma##f(T x, T y, T z) { return __builtin_fma##f(x, y, z); }  \
  __device__ long lrint##f(T x) { return static_cast<long>(rint##f(x)); }   \
  __device__ long long llrint##f(T x) { return lrint##f(x); }               \
  __device__ long lround##f(T x) { return static_cast<long>(round##f(x)); } \
  __device__ long long llround##f(T x) { return lround##f(x); }             \
  __device__ int ilogb##f(T x) { return __spirv_ocl_ilogb(x); }             \
  __device__ T frexp##f(T x, int* exponent) {                               \
    int own = 0;                                                            \
    const T fraction = __spirv_ocl_frexp(x, (PRIVATE int*)&own);            \
    *exponent = own;                                                        \
    return fraction;                                                        \
  }                                                                         \
  __device__ T modf##f(T x, T* whole) {                                     \
    *whole = trunc##f(x);                                                   \
    return copysign##f(__builtin_isinf(x) ? 0 : x - *whole, x);             \
  }                                                                         \
  __device__ void sincos##f(T x, T* sine, T* cosine) {                      \
    *sine = sin##f(x);                                                      \
    *cosine = cos##f(x);                                                    \
  }                                                                         \
  __device__ void sincospi##f(T x, T* sine, T* cosine) {                    \
    *sine = sinpi##f(x);                                                    \
    *cosine = cospi##f(x);                                                  \
  }                                                                         \
  }
OTHERS(double, )
OTHERS(float, f)
// NOLINTEND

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
BINARY_AS(float, float, __powf, native_powr)
BINARY_AS(float, float, __fdividef, native_divide)
