// SPIR-V has integers of 8, 16, 32 and 64 bits, and Booleans that allow no arithmetic or stores.
// The optimiser makes i2, i24, i65 and i128 from ordinary code, so this promotes or splits them.
//
//   %s = add i24 %a, %b    =>   %s = and (add i32 %a, %b), 0xffffff
//   %x = xor i128 %a, %b        %low = xor i64 ...; %high = xor i64 ...
#include "common/analyses.h"
#include "common/pass.h"
#include "legalise/limbs.h"

namespace chip::passes {
namespace {

bool hasIllegalWidth(const Type* type) {
  return type->isIntegerTy() && !type->isIntegerTy(1) && !isPlainNumber(type);
}

bool usesBooleanAsNumber(Instruction& instruction) {
  if (isa<LoadInst, StoreInst>(instruction)) return getLoadStoreType(&instruction)->isIntegerTy(1);
  if (!isa<BinaryOperator, ICmpInst>(instruction) || instruction.isBitwiseLogicOp()) return false;
  return instruction.getOperand(0)->getType()->isIntegerTy(1);
}

bool needsRewriting(Instruction& instruction) {
  return hasIllegalWidth(instruction.getType()) || usesBooleanAsNumber(instruction) ||
         any_of(instruction.operands(),
                [](Value* operand) { return hasIllegalWidth(operand->getType()); });
}

class Rewriter {
 public:
  explicit Rewriter(Function& function) : builder_(function.getContext()), limbs_(builder_) {
    std::vector<Instruction*> old;
    for (BasicBlock* block : ReversePostOrderTraversal(&function)) {
      for (Instruction& instruction : *block)
        if (needsRewriting(instruction)) old.push_back(&instruction);
    }
    for (Instruction* instruction : old) rewrite(*instruction);
    for (Instruction* instruction : old)
      if (auto* phi = dyn_cast<PHINode>(instruction)) completePhi(*phi);
    for (Instruction* instruction : old) instruction->dropAllReferences();
    for (Instruction* instruction : old) instruction->eraseFromParent();
  }

 private:
  Limbs get(Value* value) {
    if (!hasIllegalWidth(value->getType())) return limbs_.split(value);
    if (auto* constant = dyn_cast<ConstantInt>(value)) return limbs_.constant(constant->getValue());
    if (isa<UndefValue>(value))
      return limbs_.constant(APInt::getZero(value->getType()->getIntegerBitWidth()));
    return rewritten_.at(value);
  }

  void set(Instruction& instruction, const Limbs& value) {
    if (hasIllegalWidth(instruction.getType()))
      rewritten_[&instruction] = value;
    else
      instruction.replaceAllUsesWith(limbs_.join(value));
  }

  void rewrite(Instruction& instruction) {
    builder_.SetInsertPoint(&instruction);
    const auto operand = [&](unsigned i) { return get(instruction.getOperand(i)); };
    if (auto* binary = dyn_cast<BinaryOperator>(&instruction))
      set(instruction, limbs_.binary(binary->getOpcode(), operand(0), operand(1)));
    else if (auto* compare = dyn_cast<ICmpInst>(&instruction))
      compare->replaceAllUsesWith(limbs_.compare(compare->getPredicate(), operand(0), operand(1)));
    else if (isa<SelectInst>(instruction))
      set(instruction, limbs_.select(instruction.getOperand(0), operand(1), operand(2)));
    else if (isa<FreezeInst>(instruction))
      set(instruction, operand(0));
    else if (auto* load = dyn_cast<LoadInst>(&instruction))
      set(instruction, limbs_.load(*load));
    else if (auto* store = dyn_cast<StoreInst>(&instruction))
      limbs_.store(*store, operand(0));
    else if (isa<PHINode>(instruction))
      startPhi(instruction);
    else if (isa<CastInst>(instruction) && !isa<BitCastInst>(instruction))
      rewriteCast(cast<CastInst>(instruction));
    else
      refuse(instruction, Twine("'") + instruction.getOpcodeName() +
                              "' is not supported on a number of this width");
  }

  // Converts through i64, for which SPIR-V has the instruction.
  void rewriteCast(CastInst& cast) {
    const Instruction::CastOps operation = cast.getOpcode();
    const bool isSigned = operation == Instruction::SExt || operation == Instruction::SIToFP;
    Value* source = cast.getOperand(0);
    if (!cast.getDestTy()->isIntegerTy()) {
      Value* word = limbs_.join(limbs_.resize(get(source), 64, isSigned));
      return cast.replaceAllUsesWith(builder_.CreateCast(operation, word, cast.getDestTy()));
    }
    if (!cast.getSrcTy()->isIntegerTy())
      source = builder_.CreateCast(operation, source, builder_.getInt64Ty());
    set(cast, limbs_.resize(get(source), cast.getDestTy()->getIntegerBitWidth(), isSigned));
  }

  void startPhi(Instruction& phi) {
    Limbs result{phi.getType()->getIntegerBitWidth()};
    for (unsigned i = 0; i < LimbBuilder::partCount(result.width); ++i)
      result.parts.push_back(builder_.CreatePHI(limbs_.partType(result.width), 0));
    set(phi, result);
  }

  void completePhi(PHINode& phi) {
    const Limbs result = get(&phi);
    for (const auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
      const Limbs incoming = get(value);
      for (const auto [part, from] : zip(result.parts, incoming.parts))
        cast<PHINode>(part)->addIncoming(from, block);
    }
  }

  IRBuilder<> builder_;
  LimbBuilder limbs_;
  DenseMap<Value*, Limbs> rewritten_;
};

void legaliseIntegers(Module& module) {
  Analyses().run(module, "function(lower-switch)");
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    EliminateUnreachableBlocks(function);
    expandConstantExpressions(function);
    const Rewriter rewriter(function);
  }
  Analyses().run(module, "function(instsimplify,dce)");
}

const RegisterPass kPass("chip-legalise-integers", legaliseIntegers);

}  // namespace
}  // namespace chip::passes
