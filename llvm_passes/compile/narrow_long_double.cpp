// Computes with long doubles as doubles. Memory keeps the host's x87 format, so each value gets two
// forms, its 80 bits and a double, and the one that is not used is deleted. So a plain
// copy is exact and needs no fp64.
//
//   %x = load x86_fp80, ptr %p              %bits = load i80, ptr %p
//   %y = fmul x86_fp80 %x, 0.5       =>     %x = call double @__chip_from_x87(%bits)
//                                           %y = fmul double %x, 0.5
#include <llvm/Transforms/Utils/Local.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kX87Bits = 80;

bool isLongDouble(const Value* value) { return value->getType()->isX86_FP80Ty(); }

struct Forms {
  Value* bits = nullptr;
  Value* number = nullptr;
};

// Converts by calling a function of bitcode/long_double.hip.
Value* convert(IRBuilderBase& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  CallInst* call = callFunction(builder, name, result, arguments);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(Attribute::WillReturn);
  return call;
}

Forms fromBits(IRBuilderBase& builder, Value* bits) {
  return {bits, convert(builder, "__chip_from_x87", builder.getDoubleTy(),
                        {builder.CreateTrunc(bits, builder.getInt64Ty()),
                         builder.CreateTrunc(builder.CreateLShr(bits, 64), builder.getInt32Ty())})};
}

Forms fromNumber(IRBuilderBase& builder, Value* number) {
  const auto part = [&](StringRef name) {
    return builder.CreateZExt(convert(builder, name, builder.getInt64Ty(), number),
                              builder.getIntNTy(kX87Bits));
  };
  Value* low = part("__chip_x87_significand");
  return {builder.CreateOr(low, builder.CreateShl(part("__chip_x87_sign_and_exponent"), 64)),
          number};
}

class Narrowing {
 public:
  void run(Function& function) {
    removeUnreachableBlocks(function);
    std::vector<Instruction*> wide;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      for (Instruction& instruction : *block)
        if (isLongDouble(&instruction) || any_of(instruction.operands(), isLongDouble))
          wide.push_back(&instruction);
    }
    for (Argument& parameter : function.args()) {
      IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      if (isLongDouble(&parameter)) keep(builder, &parameter);
    }
    for (Instruction* instruction : wide) rewrite(*instruction);
    for (Instruction* instruction : wide)
      if (auto* phi = dyn_cast<PHINode>(instruction)) completePhi(*phi);
    for (Instruction* old : replaced_) old->dropAllReferences();
    for (Instruction* old : replaced_) old->eraseFromParent();
    Analyses().run(function, "adce");
  }

 private:
  Forms formsOf(Value* value) const {
    if (!isa<Constant>(value)) return forms_.lookup(value);
    const auto* constant = dyn_cast<ConstantFP>(value);
    APFloat number = constant ? constant->getValue() : APFloat(APFloat::x87DoubleExtended());
    Value* bits = ConstantInt::get(value->getContext(), number.bitcastToAPInt());
    bool isInexact = false;
    number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &isInexact);
    return {bits, ConstantFP::get(value->getContext(), number)};
  }

  SmallVector<Value*> narrowed(User::op_range operands) const {
    SmallVector<Value*> values;
    for (Value* operand : operands)
      values.push_back(isLongDouble(operand) ? formsOf(operand).number : operand);
    return values;
  }

  void keep(IRBuilderBase& builder, Value* value) {
    forms_[value] = fromBits(builder, builder.CreateBitCast(value, builder.getIntNTy(kX87Bits)));
  }

  // Aggregates and calls to device functions only carry the bits, and keep their types.
  void carry(IRBuilderBase& builder, Instruction& instruction) {
    for (Use& operand : instruction.operands())
      if (isLongDouble(operand))
        operand.set(builder.CreateBitCast(formsOf(operand).bits, operand->getType()));
    if (!isLongDouble(&instruction)) return;
    builder.SetInsertPoint(instruction.getNextNode());
    keep(builder, &instruction);
  }

  // Nothing if the instruction does more than move a value.
  std::optional<Forms> moved(IRBuilderBase& builder, Instruction& instruction) {
    Type* bits = builder.getIntNTy(kX87Bits);
    if (auto* load = dyn_cast<LoadInst>(&instruction)) {
      return fromBits(builder, builder.CreateAlignedLoad(bits, load->getPointerOperand(),
                                                         load->getAlign(), load->isVolatile()));
    }
    if (isa<BitCastInst>(instruction))
      return fromBits(builder, builder.CreateBitCast(instruction.getOperand(0), bits));
    if (isa<FreezeInst>(instruction)) return formsOf(instruction.getOperand(0));
    if (auto* phi = dyn_cast<PHINode>(&instruction)) {
      return Forms{builder.CreatePHI(bits, phi->getNumIncomingValues()),
                   builder.CreatePHI(builder.getDoubleTy(), phi->getNumIncomingValues())};
    }
    auto* choice = dyn_cast<SelectInst>(&instruction);
    if (!choice) return std::nullopt;
    const Forms a = formsOf(choice->getTrueValue());
    const Forms b = formsOf(choice->getFalseValue());
    return Forms{builder.CreateSelect(choice->getCondition(), a.bits, b.bits),
                 builder.CreateSelect(choice->getCondition(), a.number, b.number)};
  }

  void completePhi(PHINode& phi) const {
    for (const auto [value, from] : zip(phi.incoming_values(), phi.blocks())) {
      cast<PHINode>(formsOf(&phi).bits)->addIncoming(formsOf(value).bits, from);
      cast<PHINode>(formsOf(&phi).number)->addIncoming(formsOf(value).number, from);
    }
  }

  // __mulxc3 and __divxc3, which give their result through memory.
  Value* complexCall(IRBuilderBase& builder, CallInst& call) const {
    Type* number = builder.getDoubleTy();
    SmallVector<Value*> arguments = narrowed(call.args());
    // The result's pointer is generic in Clang 19, and private in 21.
    arguments[0] = builder.CreateAddrSpaceCast(
        entryAlloca(*call.getFunction(), ArrayType::get(number, 2)), arguments[0]->getType());
    Value* result = callFunction(builder, (calleeNameOf(&call).drop_back(3) + "dc3").str(),
                                 builder.getVoidTy(), arguments);
    for (const unsigned i : {0, 1}) {
      Value* part = builder.CreateLoad(number, builder.CreateConstGEP1_32(number, arguments[0], i));
      builder.CreateAlignedStore(
          fromNumber(builder, part).bits,
          builder.CreateConstGEP1_32(call.getArgOperand(1)->getType(), call.getArgOperand(0), i),
          Align(16));
    }
    return result;
  }

  // The same computation on doubles, or null if the instruction is none.
  Value* computed(IRBuilderBase& builder, Instruction& instruction) const {
    Type* type = isLongDouble(&instruction) ? builder.getDoubleTy() : instruction.getType();
    if (auto* call = dyn_cast<CallInst>(&instruction)) {
      const Function* callee = call->getCalledFunction();
      if (!callee || !callee->isDeclaration()) return nullptr;
      StringRef name = callee->getName();
      if (name == "__mulxc3" || name == "__divxc3") return complexCall(builder, *call);
      if (callee->isIntrinsic())
        return builder.CreateIntrinsic(type, callee->getIntrinsicID(), narrowed(call->args()));
      if (name.starts_with("_Z") || !name.consume_back("l")) return nullptr;
      return callFunction(builder, name, type, narrowed(call->args()));
    }
    const SmallVector<Value*> operands = narrowed(instruction.operands());
    if (isa<FPExtInst, FPTruncInst>(instruction)) return builder.CreateFPCast(operands[0], type);
    if (auto* conversion = dyn_cast<CastInst>(&instruction))
      return builder.CreateCast(conversion->getOpcode(), operands[0], type);
    if (auto* comparison = dyn_cast<FCmpInst>(&instruction))
      return builder.CreateFCmp(comparison->getPredicate(), operands[0], operands[1]);
    if (!isa<BinaryOperator, UnaryOperator>(instruction)) return nullptr;
    return builder.CreateNAryOp(instruction.getOpcode(), operands);
  }

  void rewrite(Instruction& instruction) {
    IRBuilder<> builder(&instruction);
    if (isa<FPMathOperator>(instruction)) builder.setFastMathFlags(instruction.getFastMathFlags());
    if (isa<StoreInst>(instruction) ||
        (isa<BitCastInst>(instruction) && !isLongDouble(&instruction))) {
      instruction.setOperand(0, formsOf(instruction.getOperand(0)).bits);
      return;
    }
    if (const std::optional<Forms> forms = moved(builder, instruction)) {
      forms_[&instruction] = *forms;
    } else if (Value* result = computed(builder, instruction); !result) {
      return carry(builder, instruction);
    } else if (isLongDouble(&instruction)) {
      forms_[&instruction] = fromNumber(builder, result);
    } else {
      instruction.replaceAllUsesWith(result);
    }
    replaced_.push_back(&instruction);
  }

  DenseMap<Value*, Forms> forms_;
  std::vector<Instruction*> replaced_;
};

// For frexp, and from LLVM 21 also modf and sincos. Narrowing then sees only the conversions.
void narrowPair(IntrinsicInst& call) {
  IRBuilder<> builder(&call);
  Type* number = builder.getDoubleTy();
  Type* wide = call.getArgOperand(0)->getType();
  Type* second = call.getType()->getStructElementType(1);
  Value* pair = builder.CreateIntrinsic(StructType::get(number, second == wide ? number : second),
                                        call.getIntrinsicID(),
                                        builder.CreateFPTrunc(call.getArgOperand(0), number));
  const auto part = [&](unsigned i) {
    Value* value = builder.CreateExtractValue(pair, i);
    return value->getType() == number ? builder.CreateFPExt(value, wide) : value;
  };
  Value* first = part(0);
  replacePair(&call, first, part(1));
}

bool usesLongDouble(Function& function) {
  return any_of(instructions(function), [](const Instruction& instruction) {
    return isLongDouble(&instruction) || any_of(instruction.operands(), isLongDouble);
  });
}

void narrowLongDouble(Module& module) {
  for (IntrinsicInst* call : allOf<IntrinsicInst>(module))
    if (call->getType()->isStructTy() && !call->arg_empty() && isLongDouble(call->getArgOperand(0)))
      narrowPair(*call);
  for (Function* function : definitionsOf(module))
    if (usesLongDouble(*function)) Narrowing().run(*function);
}

const RegisterPass kPass("chip-narrow-long-double", narrowLongDouble);

}  // namespace
}  // namespace chip::passes
