/* float4, int2 and the other short vectors, with the layouts that AMD's HIP gives them. */
#pragma once

#include <hip/host_defines.h>

#define __HIP_VECTOR_ELEMENTS(X)   \
  X(char, char)                    \
  X(uchar, unsigned char)          \
  X(short, short)                  \
  X(ushort, unsigned short)        \
  X(int, int)                      \
  X(uint, unsigned int)            \
  X(long, long)                    \
  X(ulong, unsigned long)          \
  X(longlong, long long)           \
  X(ulonglong, unsigned long long) \
  X(float, float)                  \
  X(double, double)

#ifdef __cplusplus

#include <hip/device/vector_type.h>

#define __HIP_VECTOR_TYPES(name, T)      \
  typedef HIP_vector_type<T, 1> name##1; \
  typedef HIP_vector_type<T, 2> name##2; \
  typedef HIP_vector_type<T, 3> name##3; \
  typedef HIP_vector_type<T, 4> name##4;
/* Templates, so that the compiler lays out only the types that a program uses. */
#define __HIP_MAKE_VECTOR(Vector) \
  template <class Made = Vector>  \
  __host__ __device__ constexpr Made
#define __HIP_VECTOR_OF(Vector, ...) Made(__VA_ARGS__)

#else

#define __HIP_VECTOR_TYPES(name, T)         \
  typedef struct {                          \
    T x;                                    \
  } name##1;                                \
  typedef struct __align__(2 * sizeof(T)) { \
    T x, y;                                 \
  } name##2;                                \
  typedef struct {                          \
    T x, y, z;                              \
  } name##3;                                \
  typedef struct __align__(4 * sizeof(T)) { \
    T x, y, z, w;                           \
  } name##4;
#define __HIP_MAKE_VECTOR(Vector) static inline Vector
#define __HIP_VECTOR_OF(Vector, ...) ((Vector){__VA_ARGS__})

#endif

#define __HIP_VECTOR_MAKERS(name, T)                                                             \
  __HIP_MAKE_VECTOR(name##1) make_##name##1(T x) { return __HIP_VECTOR_OF(name##1, x); }         \
  __HIP_MAKE_VECTOR(name##2) make_##name##2(T x, T y) { return __HIP_VECTOR_OF(name##2, x, y); } \
  __HIP_MAKE_VECTOR(name##3) make_##name##3(T x, T y, T z) {                                     \
    return __HIP_VECTOR_OF(name##3, x, y, z);                                                    \
  }                                                                                              \
  __HIP_MAKE_VECTOR(name##4) make_##name##4(T x, T y, T z, T w) {                                \
    return __HIP_VECTOR_OF(name##4, x, y, z, w);                                                 \
  }

__HIP_VECTOR_ELEMENTS(__HIP_VECTOR_TYPES)
__HIP_VECTOR_ELEMENTS(__HIP_VECTOR_MAKERS)

#undef __HIP_VECTOR_MAKERS
#undef __HIP_VECTOR_OF
#undef __HIP_MAKE_VECTOR
#undef __HIP_VECTOR_TYPES
#undef __HIP_VECTOR_ELEMENTS
