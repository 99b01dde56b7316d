#include "tuning/exact_folder.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "code/launch_facts.h"
#include "common/built_ins.h"
#include "common/kernels.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

bool makesFloatOfInteger(const Instruction& instruction) {
  return isa<CastInst>(instruction) && instruction.getType()->isFloatTy() &&
         instruction.getOperand(0)->getType()->isIntegerTy();
}

// The value, combined with a zero of which no compiler knows any bit.
void hide(Use& use) {
  IRBuilder<> builder(cast<Instruction>(use.getUser()));
  Type* bits = builder.getIntNTy(use->getType()->getPrimitiveSizeInBits());
  Value* blocks = emitIndex(builder, "NumWorkgroups", 0);
  Value* zero = builder.CreateMul(
      blocks, builder.CreateLShr(blocks, Log2_32(code::LaunchFacts::kBlockLimit)));
  Value* same = builder.CreateXor(builder.CreateBitCast(use.get(), bits),
                                  builder.CreateSExtOrTrunc(zero, bits));
  use.set(builder.CreateBitCast(same, use->getType()));
}

// By unrolling, inlining, or the removal of a branch.
class MayBecomeConstant {
 public:
  bool operator()(const Value* value) {
    if (isa<Constant>(value)) return true;
    if (const auto* parameter = dyn_cast<Argument>(value))
      return !isKernel(*parameter->getParent());
    if (const auto [known, isNew] = answers_.try_emplace(value, false); !isNew)
      return known->second;
    const bool answer = decide(cast<Instruction>(*value));
    return answers_[value] = answer;
  }

 private:
  bool decide(const Instruction& instruction) {
    if (const auto* load = dyn_cast<LoadInst>(&instruction))
      return load->getPointerAddressSpace() == kPrivate &&
             isa<AllocaInst>(getUnderlyingObject(load->getOperand(0)));
    if (spirvNameOf(&instruction).starts_with("BuiltIn") || instruction.mayReadOrWriteMemory())
      return false;
    if (isa<PHINode>(instruction)) return any_of(instruction.operands(), std::ref(*this));
    if (isa<SelectInst>(instruction))
      return any_of(drop_begin(instruction.operands()), std::ref(*this));
    return all_of(instruction.operands(), std::ref(*this));
  }

  DenseMap<const Value*, bool> answers_;
};

}  // namespace

ExactFolder::ExactFolder(Module& module, bool flushesDenormals)
    : flushesDenormals_(flushesDenormals) {
  for (Instruction* instruction : allOf(module)) {
    const bool isFragile =
        isInexactMath(instruction) || (flushesDenormals && makesFloatOfInteger(*instruction));
    for (Use& operand : instruction->operands()) {
      if (isFragile && !isa<Constant>(operand) && !operand->getType()->isPointerTy())
        operandsToHide_.push_back(&operand);
    }
    if (instruction->getOpcode() == Instruction::FDiv && !isa<Constant>(instruction->getOperand(1)))
      divisors_.push_back(&instruction->getOperandUse(1));
  }
}

void ExactFolder::replace(Value* value, Constant* constant) {
  SmallVector<std::pair<Value*, Constant*>> pending{{value, constant}};
  while (!pending.empty()) {
    const auto [old, known] = pending.pop_back_val();
    for (Use& use : make_early_inc_range(old->uses())) {
      auto* user = cast<Instruction>(use.getUser());
      use.set(known);
      if (isa<CallInst>(user) || user->getOpcode() == Instruction::FDiv ||
          (flushesDenormals_ && makesFloatOfInteger(*user)))
        continue;
      auto* result = dyn_cast_or_null<Constant>(simplifyInstruction(user, user->getDataLayout()));
      if (!result) continue;
      if (!isa<UndefValue>(result))
        pending.emplace_back(user, result);
      else if (isa<BinaryOperator, CastInst>(user))
        operandsToHide_.push_back(&user->getOperandUse(user->getNumOperands() - 1));
    }
  }
}

void ExactFolder::hideConstants() {
  copy_if(divisors_, std::back_inserter(operandsToHide_),
          [](Use* divisor) { return !match(divisor->get(), m_NonZeroFP()); });
  MayBecomeConstant mayBecomeConstant;
  SetVector<Use*> uses;
  for (Use* use : operandsToHide_)
    if (mayBecomeConstant(use->get())) uses.insert(use);
  for (Use* use : uses) hide(*use);
}

}  // namespace chip::passes
