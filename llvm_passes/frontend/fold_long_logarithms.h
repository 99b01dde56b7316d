// libstdc++'s random distributions take two long double logarithms of constants for every number.
// GCC folds them; LLVM cannot, and host code that fills an array then runs ten times slower.
#pragma once

#include <clang/Basic/CodeGenOptions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Passes/PassBuilder.h>

#include <cmath>
#include <cstring>

namespace chip::passes {

struct FoldLongLogarithms : llvm::PassInfoMixin<FoldLongLogarithms> {
  static void add(clang::CodeGenOptions& options) {
    options.PassBuilderCallbacks.emplace_back([](llvm::PassBuilder& builder) {
      builder.registerPeepholeEPCallback(
          [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) {
            passes.addPass(FoldLongLogarithms());
          });
    });
  }

  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager&) {
    bool changed = false;
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      llvm::Constant* result = call ? valueOf(*call) : nullptr;
      if (!result) continue;
      call->replaceAllUsesWith(result);
      call->eraseFromParent();
      changed = true;
    }
    return changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
  }

 private:
  // This process has the same long double and the same C library as the program.
  static llvm::Constant* valueOf(const llvm::CallInst& call) {
    constexpr unsigned kBits = 80;
    const llvm::Function* callee = call.getCalledFunction();
    if (!callee || !call.getType()->isX86_FP80Ty() || call.isNoBuiltin() || call.isStrictFP() ||
        (callee->getName() != "logl" && callee->getIntrinsicID() != llvm::Intrinsic::log))
      return nullptr;
    const auto* operand = llvm::dyn_cast<llvm::ConstantFP>(call.getArgOperand(0));
    if (!operand || operand->isNegative() || !operand->getValueAPF().isNormal()) return nullptr;
    long double value = 0;
    std::memcpy(&value, operand->getValueAPF().bitcastToAPInt().getRawData(), kBits / 8);
    value = std::log(value);
    uint64_t words[2] = {};
    std::memcpy(words, &value, kBits / 8);
    return llvm::ConstantFP::get(
        call.getContext(),
        llvm::APFloat(llvm::APFloat::x87DoubleExtended(), llvm::APInt(kBits, words)));
  }
};

}  // namespace chip::passes
