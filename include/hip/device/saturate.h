// The conversion to an integer that GPUs have: it truncates, saturates, and turns NaN into zero.
#pragma once

#include <hip/host_defines.h>

template <class Integer, class T>
__host__ __device__ __forceinline__ Integer __hip_saturated(T x) {
  constexpr Integer most = ~0ULL >> (64 - 8 * sizeof(Integer) + (Integer(-1) < Integer(1)));
  constexpr Integer least = Integer(~most);
  if (x >= T((most >> 1) + 1) * 2) return most;
  // NOLINTNEXTLINE(misc-redundant-expression): a NaN differs from itself
  return x > T(least) ? Integer(x) : x == x ? least : 0;
}
