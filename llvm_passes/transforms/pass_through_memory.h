#pragma once

#include "common/ir.h"

namespace chip::passes {

// Replaces a function by one that takes its parameters and gives its result in the caller's private
// memory, where their types match.
void passThroughMemory(Function* function, function_ref<bool(Type*)> matches);

}  // namespace chip::passes
