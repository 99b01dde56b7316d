#pragma once

#include "common/ir.h"

namespace chip::passes {

// Keeps the votes of the lanes that a ballot's mask names. A mask of zero names them all.
inline Value* votesWithinMask(IRBuilderBase& builder, CallInst& ballot, Value* votes) {
  Value* mask = ballot.getArgOperand(0);
  return builder.CreateSelect(builder.CreateIsNull(mask), votes, builder.CreateAnd(votes, mask));
}

// A 32-bit number with the lowest bit of each byte of the words. One multiplication gathers eight.
inline Value* bitsOfBytes(IRBuilderBase& builder, ArrayRef<Value*> words) {
  SmallVector<Value*> parts;
  for (Value* word : words) {
    Value* gathered = builder.CreateMul(builder.CreateAnd(word, 0x0101010101010101),
                                        builder.getInt64(0x0102040810204080));
    Value* bits = builder.CreateTrunc(builder.CreateLShr(gathered, 56), builder.getInt32Ty());
    parts.push_back(builder.CreateShl(bits, 8 * parts.size()));
  }
  return builder.CreateOr(parts);
}

}  // namespace chip::passes
