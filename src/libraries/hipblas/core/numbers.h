// The element types, with one spelling for real and complex arithmetic on the host and the device.
#pragma once

#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <cmath>
#include <type_traits>

#include "libraries/hipblas/core/operands.h"

#define CHIP_BLAS_INLINE __host__ __device__ inline __attribute__((always_inline))

namespace chip::blas {

template <class R>
struct alignas(2 * sizeof(R)) Complex {
  R real, imaginary;

  Complex() = default;
  constexpr Complex(R real, R imaginary = 0) : real(real), imaginary(imaginary) {}

  friend constexpr bool operator==(Complex a, Complex b) {
    return a.real == b.real && a.imaginary == b.imaginary;
  }
  friend constexpr Complex operator-(Complex a) { return {-a.real, -a.imaginary}; }
  friend constexpr Complex operator+(Complex a, Complex b) {
    return {a.real + b.real, a.imaginary + b.imaginary};
  }
  friend constexpr Complex operator-(Complex a, Complex b) { return a + -b; }
  friend constexpr Complex operator*(R a, Complex b) { return {a * b.real, a * b.imaginary}; }
  friend constexpr Complex operator*(Complex a, Complex b) {
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
  }
  friend constexpr Complex operator/(Complex a, R b) { return {a.real / b, a.imaginary / b}; }

  // Scaled first, as the divisor's square may overflow or vanish.
  friend CHIP_BLAS_INLINE Complex operator/(Complex a, Complex b) {
    const R scale = std::fmax(std::fabs(b.real), std::fabs(b.imaginary));
    const Complex unit = b / scale;
    const R square = unit.real * unit.real + unit.imaginary * unit.imaginary;
    return (a / scale) * Complex{unit.real / square, -unit.imaginary / square};
  }
};

template <class S>
inline constexpr Type kTypeOf = std::is_same_v<S, int8_t>            ? Type::i8
                                : std::is_same_v<S, int32_t>         ? Type::i32
                                : std::is_same_v<S, __half>          ? Type::f16
                                : std::is_same_v<S, hip_bfloat16>    ? Type::bf16
                                : std::is_same_v<S, float>           ? Type::f32
                                : std::is_same_v<S, double>          ? Type::f64
                                : std::is_same_v<S, Complex<float>>  ? Type::c32
                                : std::is_same_v<S, Complex<double>> ? Type::c64
                                                                     : Type::none;

template <class S>
inline constexpr bool kIsComplex = isComplex(kTypeOf<S>);

// The type that arithmetic on a stored S is done in.
template <class S>
using Wide = std::conditional_t<isNarrow(kTypeOf<S>), float,
                                std::conditional_t<kTypeOf<S> == Type::i8, int32_t, S>>;

template <class T>
constexpr auto realPart(T value) {
  if constexpr (kIsComplex<T>) {
    return value.real;
  } else {
    return value;
  }
}

template <class T>
using Real = decltype(realPart(T{}));

template <class T>
constexpr Real<T> imaginaryPart(T value) {
  if constexpr (kIsComplex<T>) return value.imaginary;
  return 0;
}

template <class T>
constexpr T conjugate(T value, bool isWanted = true) {
  if constexpr (kIsComplex<T>) value.imaginary = isWanted ? -value.imaginary : value.imaginary;
  return value;
}

// sum + a * b, in as few fused operations as there are products.
template <class T>
constexpr T multiplyAdd(T a, T b, T sum) {
  if constexpr (kIsComplex<T>) {
    return {sum.real + a.real * b.real - a.imaginary * b.imaginary,
            sum.imaginary + a.real * b.imaginary + a.imaginary * b.real};
  } else {
    return sum + a * b;
  }
}

// A real factor must not turn an infinite part into a NaN in the other.
template <class T>
constexpr T scaled(T factor, T value) {
  return imaginaryPart(factor) == 0 ? realPart(factor) * value : factor * value;
}

// BLAS's cheap measure of size.
template <class T>
CHIP_BLAS_INLINE Real<T> sumOfMagnitudes(T value) {
  if constexpr (kIsComplex<T>) return std::fabs(value.real) + std::fabs(value.imaginary);
  return std::fabs(realPart(value));
}

template <class T>
CHIP_BLAS_INLINE Real<T> magnitude(T value) {
  if constexpr (kIsComplex<T>) return std::hypot(value.real, value.imaginary);
  return std::fabs(realPart(value));
}

// Reads a T that may be stored as a narrower type or as a real one. It need not be aligned as a
// whole, and a program's complex numbers on the host often are not.
template <class T>
CHIP_BLAS_INLINE T loadAs(const void* data, Type type, Index i = 0) {
  if constexpr (kIsComplex<T>) {
    const auto* parts = static_cast<const Real<T>*>(data);
    return isComplex(type) ? T(parts[2 * i], parts[2 * i + 1]) : T(parts[i]);
  } else {
    if constexpr (std::is_same_v<T, float>) {
      if (type == Type::f16) return float(static_cast<const __half*>(data)[i]);
      if (type == Type::bf16) return float(static_cast<const hip_bfloat16*>(data)[i]);
    }
    return static_cast<const T*>(data)[i];
  }
}

// The reverse, for a type that is complex only if T is.
template <class T>
CHIP_BLAS_INLINE void storeAs(void* data, Type type, Index i, T value) {
  if constexpr (std::is_same_v<T, float>) {
    if (type == Type::f16) return void(static_cast<__half*>(data)[i] = __half(value));
    if (type == Type::bf16) return void(static_cast<hip_bfloat16*>(data)[i] = hip_bfloat16(value));
  }
  auto* parts = static_cast<Real<T>*>(data) + (kIsComplex<T> ? 2 * i : i);
  parts[0] = realPart(value);
  if constexpr (kIsComplex<T>) parts[1] = value.imaginary;
}

}  // namespace chip::blas
