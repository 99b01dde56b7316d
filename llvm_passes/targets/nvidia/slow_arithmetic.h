#pragma once

#include "common/ir.h"

namespace chip::passes {

// On NVIDIA's GPUs, an exact division or root is a routine with a branch in it.
inline bool isSlowArithmetic(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return instruction.getOpcode() == Instruction::FDiv ||
         (call && call->getIntrinsicID() == Intrinsic::sqrt);
}

}  // namespace chip::passes
