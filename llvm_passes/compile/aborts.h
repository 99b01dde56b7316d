#pragma once

#include <array>

#include "common/ir.h"

namespace chip::passes {

// The file, line and function that an abort reports.
using AbortPlace = std::array<Value*, 3>;
AbortPlace abortPlaceOf(IRBuilderBase& builder, const Instruction& cause);

void emitAbort(IRBuilderBase& builder, const AbortPlace& place, StringRef reason);

}  // namespace chip::passes
