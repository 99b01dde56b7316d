#pragma once

#include "common/ir.h"

namespace chip::passes {

// Ends the builder's block with an abort that reports the reason and the place of `cause`.
void emitAbort(IRBuilderBase& builder, const Instruction& cause, StringRef reason);

}  // namespace chip::passes
