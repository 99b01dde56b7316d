// The warp operations that take a mask. warp.h includes this.
#pragma once

#define __CHIP_SHUFFLE(name, Source)                                               \
  template <class T>                                                               \
  __CHIP_INLINE T __##name##_sync(unsigned long long mask, T value, Source source, \
                                  int width = warpSize) {                          \
    return __chip_##name(mask, value, source, width);                              \
  }
__CHIP_SHUFFLE(shfl, int)
__CHIP_SHUFFLE(shfl_up, unsigned)
__CHIP_SHUFFLE(shfl_down, unsigned)
__CHIP_SHUFFLE(shfl_xor, int)
#undef __CHIP_SHUFFLE

__CHIP_INLINE unsigned long long __ballot_sync(unsigned long long mask, int predicate) {
  return __chip_lanes(mask).ballot(predicate);
}
__CHIP_INLINE int __any_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
__CHIP_INLINE int __all_sync(unsigned long long mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}

template <class T>
__CHIP_INLINE unsigned long long __match_any_sync(unsigned long long mask, T value) {
  return __chip_match_any(mask, value);
}
template <class T>
__CHIP_INLINE unsigned long long __match_all_sync(unsigned long long mask, T value, int* allSame) {
  return __chip_match_all(mask, value, allSame);
}

#define __CHIP_REDUCTION(name, combined)                                       \
  template <class T>                                                           \
  __CHIP_INLINE T __reduce_##name##_sync(unsigned long long mask, T value) {   \
    return __chip_reduce(mask, value, [](T a, T b) -> T { return combined; }); \
  }
// clang-format off
__CHIP_REDUCTION(add, a + b)
__CHIP_REDUCTION(min, b < a ? b : a)
__CHIP_REDUCTION(max, a < b ? b : a)
__CHIP_REDUCTION(and, a & b)
__CHIP_REDUCTION(or, a | b)
__CHIP_REDUCTION(xor, a ^ b)
// clang-format on
#undef __CHIP_REDUCTION
