// Reductions and scans over tiles and coalesced groups.
#pragma once

#include <hip/device/groups.h>

namespace cooperative_groups {

#define __CHIP_GROUP_OPERATION(name, combined)                      \
  template <class T>                                                \
  struct name {                                                     \
    __CHIP_INLINE T operator()(T a, T b) const { return combined; } \
  };
// clang-format off
__CHIP_GROUP_OPERATION(plus, a + b)
__CHIP_GROUP_OPERATION(less, b < a ? b : a)
__CHIP_GROUP_OPERATION(greater, a < b ? b : a)
__CHIP_GROUP_OPERATION(bit_and, a & b)
__CHIP_GROUP_OPERATION(bit_or, a | b)
__CHIP_GROUP_OPERATION(bit_xor, a ^ b)
// clang-format on
#undef __CHIP_GROUP_OPERATION

template <class T, class Combine>
__CHIP_INLINE T reduce(const coalesced_group& group, T value, Combine combine) {
  return __chip_reduce(group.__mask(), value, combine, group.__span());
}

template <class Group, class T, class Combine = plus<T>>
__CHIP_INLINE T inclusive_scan(const Group& group, T value, Combine combine = Combine()) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    const T before = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta) value = combine(before, value);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>>
__CHIP_INLINE T exclusive_scan(const Group& group, T value, Combine combine = Combine()) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : before;
}

}  // namespace cooperative_groups
