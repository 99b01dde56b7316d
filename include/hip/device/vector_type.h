// The template behind float4 and its kin, with operators that work element by element.
#pragma once

#include <hip/host_defines.h>

#include <type_traits>

#define __HIP_VECTOR_FUNCTION __host__ __device__ __forceinline__

template <class T, unsigned N>
struct HIP_vector_base;

template <class T>
struct HIP_vector_base<T, 1> {
  T x;
  HIP_vector_base() = default;
  __HIP_VECTOR_FUNCTION constexpr explicit HIP_vector_base(T all) : x(all) {}
};

template <class T>
struct alignas(2 * sizeof(T)) HIP_vector_base<T, 2> {
  T x, y;
  HIP_vector_base() = default;
  __HIP_VECTOR_FUNCTION constexpr explicit HIP_vector_base(T all) : x(all), y(all) {}
  __HIP_VECTOR_FUNCTION constexpr HIP_vector_base(T a, T b) : x(a), y(b) {}
};

template <class T>
struct HIP_vector_base<T, 3> {
  T x, y, z;
  HIP_vector_base() = default;
  __HIP_VECTOR_FUNCTION constexpr explicit HIP_vector_base(T all) : x(all), y(all), z(all) {}
  __HIP_VECTOR_FUNCTION constexpr HIP_vector_base(T a, T b, T c) : x(a), y(b), z(c) {}
};

template <class T>
struct alignas(4 * sizeof(T)) HIP_vector_base<T, 4> {
  T x, y, z, w;
  HIP_vector_base() = default;
  __HIP_VECTOR_FUNCTION constexpr explicit HIP_vector_base(T all)
      : x(all), y(all), z(all), w(all) {}
  __HIP_VECTOR_FUNCTION constexpr HIP_vector_base(T a, T b, T c, T d) : x(a), y(b), z(c), w(d) {}
};

// Only scalars and vectors take part in a vector's operators.
template <class U>
using __hip_if_scalar = typename std::enable_if<std::is_arithmetic<U>::value, int>::type;

#if defined(__HIP__)
// The compiler's own vector with the same layout. One of three elements would be padded.
template <class T, unsigned N>
struct __hip_native_vector {
  typedef T type __attribute__((ext_vector_type(N), may_alias));
};
template <class T>
struct __hip_native_vector<T, 3> {
  typedef T type[3];
};
#endif

template <class T, unsigned N>
struct HIP_vector_type : HIP_vector_base<T, N> {
  using value_type = T;

  HIP_vector_type() = default;

  template <class U, typename std::enable_if<std::is_convertible<U, T>::value, int>::type = 0>
  __HIP_VECTOR_FUNCTION constexpr explicit HIP_vector_type(U all)
      : HIP_vector_base<T, N>(static_cast<T>(all)) {}

  // With no first parameter of its own, this would count as a default constructor.
  template <class First, class... U,
            typename std::enable_if<(N > 1 && sizeof...(U) == N - 1), int>::type = 0>
  __HIP_VECTOR_FUNCTION constexpr HIP_vector_type(First first, U... others)
      : HIP_vector_base<T, N>(static_cast<T>(first), static_cast<T>(others)...) {}

  __HIP_VECTOR_FUNCTION T& operator[](unsigned long i) { return reinterpret_cast<T*>(this)[i]; }
  __HIP_VECTOR_FUNCTION const T& operator[](unsigned long i) const {
    return reinterpret_cast<const T*>(this)[i];
  }

#if defined(__HIP__)
  // AMD's vectors are unions with this member. A property leaves ours plain structs.
  __declspec(property(get = __native, put = __assign_native)) T data;
  template <class U = T, class Native = typename __hip_native_vector<U, N>::type>
  __HIP_VECTOR_FUNCTION typename __hip_native_vector<U, N>::type& __native() {
    return reinterpret_cast<Native&>(*this);
  }
  template <class U = T, class Native = typename __hip_native_vector<U, N>::type>
  __HIP_VECTOR_FUNCTION const typename __hip_native_vector<U, N>::type& __native() const {
    return reinterpret_cast<const Native&>(*this);
  }
  template <class Native>
  __HIP_VECTOR_FUNCTION void __assign_native(const Native& elements) {
    for (unsigned i = 0; i < N; ++i) (*this)[i] = elements[i];
  }
#endif

// All operators are templates, so that a program's own for one vector type take precedence. These
// work on copies, as only whole vectors are loaded and stored with their alignment.
#define __HIP_VECTOR_ASSIGNMENT(assign)                                                   \
  template <class = void>                                                                 \
  __HIP_VECTOR_FUNCTION HIP_vector_type& operator assign(const HIP_vector_type & other) { \
    HIP_vector_type result = *this, operand = other;                                      \
    for (unsigned i = 0; i < N; ++i) result[i] assign operand[i];                         \
    return *this = result;                                                                \
  }                                                                                       \
  template <class U, __hip_if_scalar<U> = 0>                                              \
  __HIP_VECTOR_FUNCTION HIP_vector_type& operator assign(U scalar) {                      \
    return this->operator assign(HIP_vector_type(scalar));                                \
  }
  __HIP_VECTOR_ASSIGNMENT(+=)
  __HIP_VECTOR_ASSIGNMENT(-=)
  __HIP_VECTOR_ASSIGNMENT(*=)
  __HIP_VECTOR_ASSIGNMENT(/=)
  __HIP_VECTOR_ASSIGNMENT(%=)
  __HIP_VECTOR_ASSIGNMENT(&=)
  __HIP_VECTOR_ASSIGNMENT(|=)
  __HIP_VECTOR_ASSIGNMENT(^=)
  __HIP_VECTOR_ASSIGNMENT(<<=)
  __HIP_VECTOR_ASSIGNMENT(>>=)
#undef __HIP_VECTOR_ASSIGNMENT

  __HIP_VECTOR_FUNCTION HIP_vector_type& operator++() { return this->operator+=(1); }
  __HIP_VECTOR_FUNCTION HIP_vector_type& operator--() { return this->operator-=(1); }
  __HIP_VECTOR_FUNCTION HIP_vector_type operator++(int) {
    const HIP_vector_type old = *this;
    ++*this;
    return old;
  }
  __HIP_VECTOR_FUNCTION HIP_vector_type operator--(int) {
    const HIP_vector_type old = *this;
    --*this;
    return old;
  }
};

#define __HIP_VECTOR_OPERATOR(op)                                                                \
  template <class T, unsigned N>                                                                 \
  __HIP_VECTOR_FUNCTION HIP_vector_type<T, N> operator op(HIP_vector_type<T, N> a,               \
                                                          const HIP_vector_type<T, N>& b) {      \
    return a.operator op##=(b);                                                                  \
  }                                                                                              \
  template <class T, unsigned N, class U, __hip_if_scalar<U> = 0>                                \
  __HIP_VECTOR_FUNCTION HIP_vector_type<T, N> operator op(HIP_vector_type<T, N> a, U b) {        \
    return a.operator op##=(b);                                                                  \
  }                                                                                              \
  template <class T, unsigned N, class U, __hip_if_scalar<U> = 0>                                \
  __HIP_VECTOR_FUNCTION HIP_vector_type<T, N> operator op(U a, const HIP_vector_type<T, N>& b) { \
    return HIP_vector_type<T, N>(a).operator op##=(b);                                           \
  }
__HIP_VECTOR_OPERATOR(+)
__HIP_VECTOR_OPERATOR(-)
__HIP_VECTOR_OPERATOR(*)
__HIP_VECTOR_OPERATOR(/)
__HIP_VECTOR_OPERATOR(%)
__HIP_VECTOR_OPERATOR(&)
__HIP_VECTOR_OPERATOR(|)
__HIP_VECTOR_OPERATOR(^)
__HIP_VECTOR_OPERATOR(<<)
__HIP_VECTOR_OPERATOR(>>)
#undef __HIP_VECTOR_OPERATOR

template <class T, unsigned N>
__HIP_VECTOR_FUNCTION HIP_vector_type<T, N> operator-(HIP_vector_type<T, N> a) {
  for (unsigned i = 0; i < N; ++i) a[i] = -a[i];
  return a;
}

template <class T, unsigned N>
__HIP_VECTOR_FUNCTION HIP_vector_type<T, N> operator~(HIP_vector_type<T, N> a) {
  for (unsigned i = 0; i < N; ++i) a[i] = ~a[i];
  return a;
}

template <class T, unsigned N>
__HIP_VECTOR_FUNCTION bool operator==(const HIP_vector_type<T, N>& a,
                                      const HIP_vector_type<T, N>& b) {
  bool equal = true;
  for (unsigned i = 0; i < N; ++i) equal &= a[i] == b[i];
  return equal;
}

template <class T, unsigned N>
__HIP_VECTOR_FUNCTION bool operator!=(const HIP_vector_type<T, N>& a,
                                      const HIP_vector_type<T, N>& b) {
  return !(a == b);
}

// A scalar stands for a vector of it.
#define __HIP_SCALAR_COMPARISON(op)                                             \
  template <class T, unsigned N, class U, __hip_if_scalar<U> = 0>               \
  __HIP_VECTOR_FUNCTION bool operator op(const HIP_vector_type<T, N>& a, U b) { \
    return a op HIP_vector_type<T, N>(b);                                       \
  }                                                                             \
  template <class T, unsigned N, class U, __hip_if_scalar<U> = 0>               \
  __HIP_VECTOR_FUNCTION bool operator op(U a, const HIP_vector_type<T, N>& b) { \
    return HIP_vector_type<T, N>(a) op b;                                       \
  }
__HIP_SCALAR_COMPARISON(==)
__HIP_SCALAR_COMPARISON(!=)
#undef __HIP_SCALAR_COMPARISON

#undef __HIP_VECTOR_FUNCTION
