// PoCL inlines every function that passes a vector wider than the processor's, and all its callers.
// So outside the kernel, such vectors are passed through memory, or to a built-in in parts.
//
//   call <16 x double> @exp(%x)   =>   four of: call <4 x double> @exp(%part)
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/pass_through_memory.h"

namespace chip::passes {
namespace {

constexpr uint64_t kWidestBits = 256;  // AVX2's

// The translator makes built-in calls of conversions and of tests for NaN too.
bool becomesBuiltIn(const Instruction& instruction) {
  if (const auto* comparison = dyn_cast<FCmpInst>(&instruction))
    return is_contained({CmpInst::FCMP_ORD, CmpInst::FCMP_UNO}, comparison->getPredicate());
  if (isa<CastInst>(instruction) && !isa<BitCastInst, IntToPtrInst>(instruction))
    return !instruction.getOperand(0)->getType()->isIntOrIntVectorTy(1);
  return !spirvNameOf(&instruction).empty();
}

void doInParts(Instruction& instruction) {
  auto* whole = cast<FixedVectorType>(instruction.getType());
  const unsigned lanes =
      kWidestBits / std::max(whole->getScalarSizeInBits(),
                             instruction.getOperand(0)->getType()->getScalarSizeInBits());
  if (lanes >= whole->getNumElements()) return;
  Type* type = FixedVectorType::get(whole->getElementType(), lanes);
  auto* call = dyn_cast<CallInst>(&instruction);
  IRBuilder<> builder(&instruction);
  SmallVector<Value*> parts;
  for (unsigned first = 0; first < whole->getNumElements(); first += lanes) {
    const auto operands =
        to_vector(map_range(call ? call->args() : instruction.operands(), [&](Value* operand) {
          return builder.CreateShuffleVector(operand, createSequentialMask(first, lanes, 0));
        }));
    if (call) {
      parts.push_back(callSpirv(builder, spirvNameOf(call), type, operands));
    } else {
      Instruction* part = builder.Insert(instruction.clone());
      part->mutateType(type);
      for (auto [use, operand] : zip(part->operands(), operands)) use.set(operand);
      parts.push_back(part);
    }
  }
  replaceAndErase(&instruction, concatenateVectors(builder, parts));
}

// The helpers that gather and scatter are the only functions that may be inlined.
bool staysFunction(const Function& function) {
  return function.hasFnAttribute(Attribute::NoInline);
}

void narrowCalls(Module& module) {
  const auto isWide = [&](Type* type) {
    return type->isSized() && module.getDataLayout().getTypeSizeInBits(type) > kWidestBits;
  };
  for (Function* function : definitionsOf(module)) {
    if (isKernel(*function) || !staysFunction(*function)) continue;
    for (CallInst* call : allOf<CallInst>(*function)) {
      if (const Function* callee = definedCalleeOf(call); callee && !staysFunction(*callee)) {
        InlineFunctionInfo info;
        InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/false);
      }
    }
    for (Instruction* instruction : allOf(*function))
      if (instruction->getType()->isVectorTy() && becomesBuiltIn(*instruction))
        doInParts(*instruction);
    passThroughMemory(function, isWide);
  }
  Analyses().run(module, "globaldce");
}

const RegisterPass kPass("chip-narrow-calls", narrowCalls);

}  // namespace
}  // namespace chip::passes
