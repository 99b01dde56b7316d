// Reassociating integers drops their "no signed wrap" flags. Without those, Intel's compiler cannot
// compute one address from another, which can double a kernel's length. Every driver reassociates
// later, so it is left to them, except where fast math lets floats be reassociated too.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PassInstrumentation.h>

namespace chip::passes {

inline void keepWrapFlags(llvm::PassInstrumentationCallbacks& callbacks) {
  callbacks.registerShouldRunOptionalPassCallback([](llvm::StringRef pass, llvm::Any unit) {
    if (pass != "ReassociatePass") return true;
    const auto isFast = [](const llvm::Instruction& one) {
      return llvm::isa<llvm::FPMathOperator>(one) && one.hasAllowReassoc();
    };
    return llvm::any_of(llvm::instructions(llvm::any_cast<const llvm::Function*>(unit)), isFast);
  });
}

}  // namespace chip::passes
