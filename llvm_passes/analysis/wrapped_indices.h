#pragma once

#include "common/ir.h"

namespace chip::passes {

// Whether it sign-extends 32-bit arithmetic on threadIdx that may wrap, as in
// `(long long)(int)(threadIdx.x * seed)`. The vectoriser of Intel's CPU driver loses the wrap.
bool widensWrappedIndex(Function& function);

}  // namespace chip::passes
