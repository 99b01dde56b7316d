// Arithmetic on the four types of value.
#pragma once

#include <cstring>
#include <type_traits>

#include "handle.h"
#include "launch.h"

namespace chip::hipsparse {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re, im;

  friend __device__ Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend __device__ Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  friend __device__ Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  // Scaling first keeps the squares from overflowing.
  friend __device__ Complex operator/(Complex a, Complex b) {
    const Real scale = fmax(fabs(b.re), fabs(b.im));
    const Complex unit{b.re / scale, -b.im / scale};
    const Real norm = unit.re * unit.re + unit.im * unit.im;
    const Complex product = Complex{a.re / scale, a.im / scale} * unit;
    return {product.re / norm, product.im / norm};
  }
};

template <class T>
constexpr bool kIsComplex = !std::is_arithmetic_v<T>;

template <class T>
__device__ bool isZero(T value) {
  if constexpr (kIsComplex<T>)
    return value.re == 0 && value.im == 0;
  else
    return value == 0;
}

template <class T>
__device__ T conjugateIf(bool condition, T value) {
  if constexpr (kIsComplex<T>) value.im = condition ? -value.im : value.im;
  return value;
}

// With a factor of zero, `value` is not read and may be a NaN.
template <class T>
__device__ T scaled(T factor, const T& value) {
  return isZero(factor) ? T{} : factor * value;
}

template <class T>
__device__ void addAtomically(T& total, T value) {
  if constexpr (kIsComplex<T>) {
    atomicAdd(&total.re, value.re);
    atomicAdd(&total.im, value.im);
  } else {
    atomicAdd(&total, value);
  }
}

template <class T>
__device__ T shuffleDown(T value, int distance, int width) {
  if constexpr (kIsComplex<T>)
    return {__shfl_down(value.re, distance, width), __shfl_down(value.im, distance, width)};
  else
    return __shfl_down(value, distance, width);
}

// Of the kMaxLanes threads around this one.
template <class T>
__device__ T fromLane(T value, int lane) {
  if constexpr (kIsComplex<T>)
    return {fromLane(value.re, lane), fromLane(value.im, lane)};
  else
    return __shfl(value, lane, kMaxLanes);
}

// The first of each `width` lanes gets their sum.
template <class T>
__device__ T sumOverLanes(T value, int width) {
  for (int distance = width / 2; distance > 0; distance /= 2)
    value = value + shuffleDown(value, distance, width);
  return value;
}

// An alpha or a beta, in either pointer mode. By default, zero.
template <class T>
class Scalar {
 public:
  Scalar() = default;
  Scalar(const Handle& handle, const void* pointer) {
    if (handle.pointerMode == HIPSPARSE_POINTER_MODE_DEVICE)
      onDevice_ = static_cast<const T*>(pointer);
    else
      std::memcpy(&value_, pointer, sizeof(T));
  }

  __device__ T get() const {
    T value = value_;
    if (onDevice_) value = *onDevice_;
    return value;
  }

 private:
  T value_{};
  const T* onDevice_ = nullptr;
};

// Calls `body` with a zero of that type, which a descriptor has already checked.
template <class Body>
void withType(hipDataType type, Body body) {
  if (type == HIP_R_32F) body(float{});
  if (type == HIP_R_64F) body(double{});
  if (type == HIP_C_32F) body(Complex<float>{});
  if (type == HIP_C_64F) body(Complex<double>{});
}

}  // namespace chip::hipsparse
