// A thread's stack for recursion, which all its recursive functions share.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Gives the stack's address until lower_stack.cpp. Its operand is the size that the caller needs at
// least.
inline constexpr StringLiteral kStackFor = "__chip_state_for_stack";

// It starts with two 32-bit offsets: of the first free byte, and of the end. The frames follow.
inline constexpr unsigned kStackTop = 0;
inline constexpr unsigned kStackEnd = 4;

}  // namespace chip::passes
