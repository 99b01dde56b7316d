// What libstdc++'s constexpr functions call when a precondition fails.
#pragma once

#include <hip/device/base.h>

namespace std {
__CHIP_INLINE void __glibcxx_assert_fail() {}  // only stops a constant evaluation
}  // namespace std
