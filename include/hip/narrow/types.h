// A 16-bit floating-point type and its pair, with their operators. See family.h.

#define __HIP_ARITHMETIC(X) X(+) X(-) X(*) X(/)
#define __HIP_ORDERINGS(X) X(==) X(<) X(<=) X(>) X(>=)

// Templates, as these would otherwise be copy operations and the type no longer trivial.
#define __HIP_VOLATILE_ACCESS(Type, Raw)             \
  template <int = 0>                                 \
  __HIP_NARROW Type(const volatile Type& other) {    \
    assign(*this, other);                            \
  }                                                  \
  template <int = 0>                                 \
  __HIP_NARROW void operator=(Type other) volatile { \
    assign(*this, other);                            \
  }                                                  \
  __HIP_NARROW operator Raw() const volatile { return Type(*this); }

// What follows from the binary operators.
#define __HIP_ASSIGNMENT(op) \
  __HIP_NARROW Self& operator op##=(const Self & other) { return *this = *this op other; }
#define __HIP_DERIVED_OPERATORS(one)                       \
  __HIP_ARITHMETIC(__HIP_ASSIGNMENT)                       \
  __HIP_NARROW Self operator+() const { return *this; }    \
  __HIP_NARROW Self& operator++() { return *this += one; } \
  __HIP_NARROW Self& operator--() { return *this -= one; } \
  __HIP_NARROW Self operator++(int) {                      \
    const Self old = *this;                                \
    return ++*this, old;                                   \
  }                                                        \
  __HIP_NARROW Self operator--(int) {                      \
    const Self old = *this;                                \
    return --*this, old;                                   \
  }                                                        \
  friend __HIP_NARROW bool operator!=(const Self& a, const Self& b) { return !(a == b); }

struct __HIP_T {
 protected:
  using Self = __HIP_T;
  unsigned short __x;

  template <class To, class From>
  static __HIP_NARROW void assign(To& to, const From& from) {
    to.__x = from.__x;
  }

 public:
  __HIP_T() = default;
  __HIP_NARROW constexpr __HIP_T(const __HIP_RAW& raw) : __x(raw.x) {}
  // No plain reference takes both lvalues and rvalues that are volatile.
  template <class U,
            typename std::enable_if<std::is_same<const typename std::remove_reference<U>::type,
                                                 const volatile __HIP_RAW>::value,
                                    int>::type = 0>
  __HIP_NARROW __HIP_T(U&& raw) : __x(raw.x) {}
  template <class U, typename std::enable_if<std::is_arithmetic<U>::value, int>::type = 0>
  __HIP_NARROW __HIP_CONVERSION __HIP_T(U number) : __x(__HIP_FORMAT::nearest(number)) {}
  // Also for classes that convert to float, such as the other 16-bit types.
  __HIP_NARROW __HIP_CONVERSION __HIP_T(float number) : __x(__HIP_FORMAT::nearest(number)) {}
#if defined(__HIP__)
  template <class U,
            typename std::enable_if<
                std::is_same<U, _Float16>::value && !std::is_arithmetic<U>::value, int>::type = 0>
  __HIP_NARROW __HIP_T(U number) : __HIP_T(float(number)) {}
#endif

  __HIP_NARROW operator __HIP_RAW() const {
    __HIP_RAW raw;
    raw.x = __x;
    return raw;
  }
  __HIP_NARROW __HIP_CONVERSION operator float() const { return __HIP_FORMAT::value(__x); }
  __HIP_NARROW __HIP_CONVERSION operator float() const volatile { return __HIP_FORMAT::value(__x); }
  __HIP_VOLATILE_ACCESS(__HIP_T, __HIP_RAW)

#if __HIP_HAS_OPERATORS
#define __HIP_BINARY(op)                                                        \
  friend __HIP_NARROW Self operator op(const Self& a, const Self& b) {          \
    return __HIP_FORMAT::orInstruction(Self(float(a) op float(b)), *#op, a, b); \
  }
#define __HIP_ORDERING(op)                                             \
  friend __HIP_NARROW bool operator op(const Self& a, const Self& b) { \
    return float(a) op float(b);                                       \
  }
  __HIP_ARITHMETIC(__HIP_BINARY)
  __HIP_ORDERINGS(__HIP_ORDERING)
  __HIP_NARROW Self operator-() const { return Self(-float(*this)); }
  __HIP_DERIVED_OPERATORS(Self(1.0f))
#undef __HIP_BINARY
#undef __HIP_ORDERING
#endif
};

__HIP_NARROW unsigned short __HIP_NAMED(__, _as_ushort)(__HIP_T x) {
  return __hip_bit_cast<unsigned short>(x);
}
__HIP_NARROW __HIP_T __HIP_NAMED(__ushort_as_, )(unsigned short bits) {
  __HIP_RAW raw;
  raw.x = bits;
  return raw;
}

struct alignas(4) __HIP_T2 {
 private:
  using Self = __HIP_T2;

  template <class To, class From>
  static __HIP_NARROW void assign(To& to, const From& from) {
    to.x = __HIP_T(from.x);
    to.y = __HIP_T(from.y);
  }

 public:
#if defined(__HIP_NATIVE2)
  __extension__ union {
    // Clang gives a union its first widest type, and copies must not need a device with halves.
    unsigned __bits;
    struct {
      __HIP_T x, y;
    };
    __HIP_NATIVE2 data;
  };

  // A template, as any number would convert to the vector.
  template <class U, typename std::enable_if<std::is_same<U, __HIP_NATIVE2>::value, int>::type = 0>
  __HIP_NARROW __HIP_T2(U vector) : data(vector) {}
#else
  __HIP_T x, y;
#endif

  __HIP_T2() = default;
  __HIP_NARROW constexpr __HIP_T2(const __HIP_T& low, const __HIP_T& high) : x(low), y(high) {}
  template <class U, __hip_if_scalar<U> = 0>
  __HIP_NARROW __HIP_CONVERSION __HIP_T2(U both) : x(both), y(both) {}
  __HIP_NARROW __HIP_T2(const __HIP_RAW2& raw) : __HIP_T2(__hip_bit_cast<Self>(raw)) {}
  __HIP_NARROW operator __HIP_RAW2() const { return __hip_bit_cast<__HIP_RAW2>(*this); }
  __HIP_NARROW __HIP_CONVERSION operator float2() const { return float2(float(x), float(y)); }
  __HIP_VOLATILE_ACCESS(__HIP_T2, __HIP_RAW2)

#if __HIP_HAS_OPERATORS
// By value, so that a pair is loaded as one word.
#define __HIP_BINARY(op)                                                          \
  friend __HIP_NARROW Self operator op(Self a, Self b) {                          \
    return __HIP_FORMAT::orInstruction(Self(a.x op b.x, a.y op b.y), *#op, a, b); \
  }
// Templates, so that a program can define its own for the host, where AMD's header has none.
#define __HIP_ORDERING(op)                               \
  template <int = 0>                                     \
  friend __HIP_NARROW bool operator op(Self a, Self b) { \
    return a.x op b.x && a.y op b.y;                     \
  }
  __HIP_ARITHMETIC(__HIP_BINARY)
  __HIP_ORDERINGS(__HIP_ORDERING)
  __HIP_NARROW Self operator-() const { return {-x, -y}; }
  __HIP_DERIVED_OPERATORS(Self(__HIP_T(1.0f), __HIP_T(1.0f)))
#undef __HIP_BINARY
#undef __HIP_ORDERING
#endif
};

#undef __HIP_DERIVED_OPERATORS
#undef __HIP_ASSIGNMENT
#undef __HIP_VOLATILE_ACCESS
#undef __HIP_ORDERINGS
#undef __HIP_ARITHMETIC
