// Lanes in lockstep pass values through volatile accesses. If the optimiser copied one into two
// arms of a branch, the lanes would no longer make it together. So each gets a convergent marker,
// which chip-mark-lockstep removes.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace chip::passes {

inline void pinVolatileAccesses(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (llvm::Instruction& access : llvm::instructions(function)) {
      if (!access.isVolatile()) continue;
      llvm::IRBuilder<> builder(&access);
      builder.CreateIntrinsic(builder.getVoidTy(), llvm::Intrinsic::sideeffect, {})
          ->setConvergent();
    }
  }
}

}  // namespace chip::passes
