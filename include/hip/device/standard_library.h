// Device code may call the standard library's constexpr functions. These are what it needs besides.
#pragma once

#include <hip/device/c_library.h>

namespace std {

// What libstdc++ calls when a precondition fails. The first only stops a constant evaluation.
__CHIP_INLINE void __glibcxx_assert_fail() {}
__CHIP_INLINE void __glibcxx_assert_fail(const char* file, int line, const char* function,
                                         const char* condition) {
  __assert_fail(condition, file, line, function);
}

// A kernel cannot throw, so a checked member such as string_view::substr or array::at aborts.
template <class... Details>
__CHIP_INLINE __attribute__((noreturn)) void __throw_out_of_range_fmt(const char*, Details...) {
  __builtin_trap();
}
__CHIP_INLINE __attribute__((noreturn)) void __throw_out_of_range(const char*) { __builtin_trap(); }

#if __cplusplus < 201402L
template <class T>
__CHIP_INLINE const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}
template <class T>
__CHIP_INLINE const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}
#endif

}  // namespace std
