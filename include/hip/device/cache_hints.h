// Loads and stores with a hint for the cache. SPIR-V has no such hints, so most are plain.
#pragma once

#include <hip/device/base.h>

#include <type_traits>

// Programs use __ldcg and __ldcv to see what other blocks have written, so those are volatile.
template <class T>
__CHIP_INLINE T __chip_fresh_load(const T* address) {
  using Narrow = typename std::conditional<alignof(T) == 2, short, char>::type;
  using Wide = typename std::conditional<alignof(T) == 4, int, long>::type;
  typedef typename std::conditional<(alignof(T) < 4), Narrow, Wide>::type Word;
  typedef Word __attribute__((may_alias)) AnyWord;
  Word words[sizeof(T) / sizeof(Word)];
  const volatile AnyWord* next = reinterpret_cast<const volatile AnyWord*>(address);
  for (Word& word : words) word = *next++;
  return __builtin_bit_cast(T, words);
}

#define __CHIP_LOAD(name, value)           \
  template <class T>                       \
  __CHIP_INLINE T name(const T* address) { \
    return value;                          \
  }
__CHIP_LOAD(__ldg, *address)
__CHIP_LOAD(__ldca, *address)
__CHIP_LOAD(__ldcs, *address)
__CHIP_LOAD(__ldlu, *address)
__CHIP_LOAD(__ldcg, __chip_fresh_load(address))
__CHIP_LOAD(__ldcv, __chip_fresh_load(address))
#undef __CHIP_LOAD

#define __CHIP_STORE(name)                                                         \
  template <class T>                                                               \
  __CHIP_INLINE void name(T* address, typename std::remove_const<T>::type value) { \
    *address = value;                                                              \
  }
__CHIP_STORE(__stwb)
__CHIP_STORE(__stcg)
__CHIP_STORE(__stcs)
__CHIP_STORE(__stwt)
#undef __CHIP_STORE
