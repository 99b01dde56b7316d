#pragma once

#include "common/ir.h"

namespace chip::passes {

// Keeps the votes of the lanes that a ballot's mask names. A mask of zero names them all.
inline Value* votesWithinMask(IRBuilderBase& builder, CallInst& ballot, Value* votes) {
  Value* mask = ballot.getArgOperand(0);
  return builder.CreateSelect(builder.CreateIsNull(mask), votes, builder.CreateAnd(votes, mask));
}

}  // namespace chip::passes
