// GPUs contract a multiplication and an addition into an FMA. The translator drops the `contract`
// flag, so this fuses them here, and every driver then rounds alike.
//
//   %r = fadd contract (fmul contract %a, %b), %c   =>   %r = call @llvm.fma(%a, %b, %c)
#include <llvm/IR/PatternMatch.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

using namespace PatternMatch;

struct Product {
  Instruction* multiply = nullptr;
  bool negated = false;
};

Product productIn(Value* value) {
  Value* inner = nullptr;
  const bool negated = match(value, m_FNeg(m_Value(inner)));
  auto* multiply = dyn_cast<Instruction>(negated ? inner : value);
  if (!multiply || multiply->getOpcode() != Instruction::FMul || !multiply->hasAllowContract())
    return {};
  return {multiply, negated};
}

void fuse(BinaryOperator& sum) {
  const Product left = productIn(sum.getOperand(0));
  const Product right = productIn(sum.getOperand(1));
  if (!left.multiply && !right.multiply) return;
  // Prefer the product that fusing makes dead. One in another block may have been hoisted out of a
  // loop.
  const auto waste = [&](const Product& product) {
    return std::pair(product.multiply->getParent() != sum.getParent(),
                     product.multiply->getNumUses());
  };
  const bool fusesLeft = left.multiply && (!right.multiply || waste(left) <= waste(right));
  const Product product = fusesLeft ? left : right;
  const bool subtracts = sum.getOpcode() == Instruction::FSub;

  IRBuilder<> builder(&sum);
  Value* factor = product.multiply->getOperand(0);
  Value* addend = sum.getOperand(fusesLeft ? 1 : 0);
  if (product.negated != (subtracts && !fusesLeft)) factor = builder.CreateFNeg(factor);
  if (subtracts && fusesLeft) addend = builder.CreateFNeg(addend);
  replaceAndErase(&sum,
                  builder.CreateIntrinsic(sum.getType(), Intrinsic::fma,
                                          {factor, product.multiply->getOperand(1), addend}, &sum));
}

void fuseMultiplyAdd(Module& module) {
  for (BinaryOperator* operation : allOf<BinaryOperator>(module)) {
    const unsigned opcode = operation->getOpcode();
    if ((opcode == Instruction::FAdd || opcode == Instruction::FSub) &&
        operation->hasAllowContract())
      fuse(*operation);
  }
}

const RegisterPass kPass("chip-fuse-multiply-add", fuseMultiplyAdd);

}  // namespace
}  // namespace chip::passes
