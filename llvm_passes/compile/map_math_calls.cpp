// Math calls are intrinsics while the optimiser runs, as it can fold those, and calls to the
// device library afterwards. So sinf and std::sin are one function.
//
//   call @sinf(%x)   =>   call @llvm.sin.f32(%x)   =>   call @sinf(%x), or @__sinf under fast math
#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

struct MathFunction {
  Intrinsic::ID intrinsic;
  StringLiteral name;          // of the double version
  StringLiteral fastName;      // of a less exact float version
  bool isInstruction = false;  // stays an intrinsic until lowerIntrinsics
};

constexpr MathFunction kFunctions[] = {
    {Intrinsic::sin, "sin", "__sinf"},
    {Intrinsic::cos, "cos", "__cosf"},
    {Intrinsic::tan, "tan", "__tanf"},
    {Intrinsic::asin, "asin", ""},
    {Intrinsic::acos, "acos", ""},
    {Intrinsic::atan, "atan", ""},
    {Intrinsic::sinh, "sinh", ""},
    {Intrinsic::cosh, "cosh", ""},
    {Intrinsic::tanh, "tanh", ""},
    {Intrinsic::exp, "exp", "__expf"},
    {Intrinsic::exp2, "exp2", "__exp2f"},
    {Intrinsic::exp10, "exp10", "__exp10f"},
    {Intrinsic::log, "log", "__logf"},
    {Intrinsic::log2, "log2", "__log2f"},
    {Intrinsic::log10, "log10", "__log10f"},
    {Intrinsic::pow, "pow", "__chip_fast_powf"},
    {Intrinsic::powi, "powi", ""},
    {Intrinsic::ldexp, "ldexp", ""},
    {Intrinsic::lrint, "lrint", ""},
    {Intrinsic::llrint, "llrint", ""},
    {Intrinsic::lround, "lround", ""},
    {Intrinsic::llround, "llround", ""},
    {Intrinsic::sqrt, "sqrt", "__chip_fast_sqrtf", true},
    {Intrinsic::fabs, "fabs", "", true},
    {Intrinsic::floor, "floor", "", true},
    {Intrinsic::ceil, "ceil", "", true},
    {Intrinsic::trunc, "trunc", "", true},
    {Intrinsic::rint, "rint", "", true},
    {Intrinsic::round, "round", "", true},
    {Intrinsic::copysign, "copysign", "", true},
    {Intrinsic::minnum, "fmin", "", true},
    {Intrinsic::maxnum, "fmax", "", true},
    {Intrinsic::fma, "fma", "", true},
};

bool isFloatOrDouble(const Value* value) {
  return value->getType()->isFloatTy() || value->getType()->isDoubleTy();
}

bool mayApproximate(const Instruction& instruction) {
  return instruction.getType()->isFloatTy() && instruction.hasApproxFunc();
}

std::string nameFor(StringRef name, const Value* operand) {
  return (name + (operand->getType()->isFloatTy() ? "f" : "")).str();
}

void callLibrary(Instruction& instruction, StringRef name, ArrayRef<Value*> arguments) {
  IRBuilder<> builder(&instruction);
  replaceAndErase(&instruction, callFunction(builder, name, instruction.getType(), arguments));
}

// The library's function gives the second result through a pointer, and the first either in the
// same way or as its value.
void lowerPair(IntrinsicInst& call, StringRef name, bool returnsFirst) {
  IRBuilder<> builder(&call);
  Value* x = call.getArgOperand(0);
  SmallVector<Value*> arguments{x};
  AllocaInst* slots[2] = {};
  for (unsigned i = returnsFirst ? 1 : 0; i < 2; ++i) {
    slots[i] = entryAlloca(*call.getFunction(), call.getType()->getStructElementType(i));
    arguments.push_back(builder.CreateAddrSpaceCast(slots[i], builder.getPtrTy(kGeneric)));
  }
  Value* returned = callFunction(builder, nameFor(name, x),
                                 returnsFirst ? x->getType() : builder.getVoidTy(), arguments);
  Value* pair = PoisonValue::get(call.getType());
  for (const auto [i, slot] : enumerate(slots)) {
    pair = builder.CreateInsertValue(
        pair, slot ? builder.CreateLoad(slot->getAllocatedType(), slot) : returned, i);
  }
  replaceAndErase(&call, pair);
}

void lowerFastDivision(Instruction& division) {
  auto* root = dyn_cast<CallInst>(division.getOperand(1));
  if (!root || calleeNameOf(root) != "__chip_fast_sqrtf")
    return callLibrary(division, "__fdividef", SmallVector<Value*>(division.operands()));
  IRBuilder<> builder(&division);
  Value* inverse =
      callFunction(builder, "__chip_fast_rsqrtf", root->getType(), root->getArgOperand(0));
  replaceAndErase(&division, builder.CreateFMul(division.getOperand(0), inverse));
}

void lower(IntrinsicInst& call) {
  if (call.arg_empty() || !isFloatOrDouble(call.getArgOperand(0))) return;
  // By name, as LLVM 19 has only the first of these.
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID());
  name.consume_front("llvm.");
  if (name == "frexp" || name == "modf") return lowerPair(call, name, /*returnsFirst=*/true);
  if (name == "sincos" || name == "sincospi") return lowerPair(call, name, /*returnsFirst=*/false);
  if (name == "atan2")
    return callLibrary(call, nameFor(name, &call), SmallVector<Value*>(call.args()));
  const auto* function =
      std::ranges::find(kFunctions, call.getIntrinsicID(), &MathFunction::intrinsic);
  if (function == std::end(kFunctions)) return;
  const bool fast = mayApproximate(call) && !function->fastName.empty();
  if (function->isInstruction && !fast) return;
  callLibrary(call,
              fast ? function->fastName.str() : nameFor(function->name, call.getArgOperand(0)),
              SmallVector<Value*>(call.args()));
}

void raiseMathCalls(Module& module) {
  for (const MathFunction& function : kFunctions) {
    for (const char* suffix : {"", "f"}) {
      for (CallInst* call : callsTo(module, (function.name + suffix).str())) {
        if (!call->getCalledFunction()->isDeclaration()) continue;
        replaceAndErase(
            call, IRBuilder<>(call).CreateIntrinsic(call->getType(), function.intrinsic,
                                                    SmallVector<Value*>(call->args()),
                                                    isa<FPMathOperator>(call) ? call : nullptr));
      }
    }
  }
}

void lowerMathCalls(Module& module) {
  for (Instruction* instruction : allOf(module)) {
    if (auto* call = dyn_cast<IntrinsicInst>(instruction)) {
      lower(*call);
    } else if (instruction->getOpcode() == Instruction::FRem && isFloatOrDouble(instruction)) {
      callLibrary(*instruction, nameFor("fmod", instruction),
                  SmallVector<Value*>(instruction->operands()));
    } else if (instruction->getOpcode() == Instruction::FDiv && mayApproximate(*instruction)) {
      lowerFastDivision(*instruction);
    }
  }
}

const RegisterPass kRaiseMathCalls("chip-raise-math-calls", raiseMathCalls);
const RegisterPass kLowerMathCalls("chip-lower-math-calls", lowerMathCalls);

}  // namespace
}  // namespace chip::passes
