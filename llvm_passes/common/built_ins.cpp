#include "common/built_ins.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ConstantRange.h>

#include "common/amd_imports.h"
#include "common/calls.h"
#include "common/optional_instructions.h"
#include "support/text.h"

namespace chip::passes {
namespace {

constexpr StringLiteral kSpirvPrefix = "__spirv_";
// Sequentially consistent, for both shared and global memory.
constexpr unsigned kOrderAllMemory = 0x10 | 0x100 | 0x200;

std::string mangled(Type* type, Type* pointee) {
  if (type->isPointerTy()) {
    const unsigned space = type->getPointerAddressSpace();
    return concat('P', space == kPrivate ? "" : concat("U3AS", space), mangled(pointee, nullptr));
  }
  if (auto* vector = dyn_cast<FixedVectorType>(type))
    return concat("Dv", vector->getNumElements(), '_', mangled(vector->getElementType(), nullptr));
  if (type->isHalfTy()) return "Dh";
  if (type->isFloatingPointTy()) return type->isDoubleTy() ? "d" : "f";
  const unsigned bits = type->getIntegerBitWidth();
  return bits == 64 ? "l" : bits == 32 ? "i" : bits == 16 ? "s" : "c";
}

const Function* calleeOf(const Value* value) {
  const auto* call = dyn_cast<CallInst>(value);
  return call ? call->getCalledFunction() : nullptr;
}

bool isPure(const Function& function) {
  const StringRef name = spirvNameOf(function);
  const bool takesPointer =
      any_of(function.args(), [](const Argument& a) { return a.getType()->isPointerTy(); });
  return name.starts_with("BuiltIn") || (name.starts_with("ocl_") && !takesPointer) ||
         is_contained({kLaneId, kDotBytes, kPermuteBytes, kRoundToBfloat16, kHasTileProducts},
                      function.getName()) ||
         isOptionalInstruction(function.getName()) ||
         function.getName().starts_with("__chip_state_for_");
}

bool isSlowMath(const Function& function) {
  constexpr StringLiteral kFamilies[] = {"sin",  "cos",   "tan",  "asin",     "acos",   "atan",
                                         "exp",  "log",   "pow",  "erf",      "lgamma", "tgamma",
                                         "cbrt", "hypot", "fmod", "remainder"};
  StringRef name = spirvNameOf(function);
  return name.consume_front("ocl_") &&
         any_of(kFamilies, [&](StringRef family) { return name.starts_with(family); });
}

bool isConvergent(const Function& function) {
  const StringRef name = spirvNameOf(function);
  return name == "ControlBarrier" || name.starts_with("Group") || name.starts_with("Subgroup") ||
         is_contained({kShuffle, kShuffleBy, kBallot, kSyncWarp}, function.getName()) ||
         is_contained(kMatrixUnitImports, function.getName());
}

// One past the largest value that an import gives, or zero.
uint64_t limitOf(const Function& function) {
  const StringRef name = spirvNameOf(function);
  if (name == "BuiltInLocalInvocationId") return kMaxBlockThreads;
  if (name == "BuiltInWorkgroupSize") return kMaxBlockThreads + 1;
  return function.getName() == kLaneId ? kWarpSize : 0;
}

void describeImport(Function& function) {
  function.setAttributes({});
  function.setDoesNotThrow();
  if (isPure(function)) {
    function.setDoesNotAccessMemory();
    function.setWillReturn();
    // That would let LICM undo transforms/sink_rare_work.cpp.
    if (!isSlowMath(function)) function.setSpeculatable();
  } else if (isConvergent(function)) {
    function.setConvergent();
    if (is_contained(
            {kShuffle, kShuffleBy, kBallot, kTileProduct, kDeepTileProduct, kDoubleTileProduct},
            function.getName()))
      function.setOnlyAccessesInaccessibleMemory();
  }
  if (const uint64_t limit = limitOf(function)) {
    const unsigned bits = function.getReturnType()->getIntegerBitWidth();
    function.addRangeRetAttr(ConstantRange(APInt(bits, 0), APInt(bits, limit)));
  }
}

}  // namespace

StringRef spirvNameOf(const Function& function) {
  StringRef name = function.getName();
  size_t length = 0;
  if (name.consume_front("_Z") && !name.consumeInteger(10, length)) name = name.take_front(length);
  return name.consume_front(kSpirvPrefix) ? name : "";
}

StringRef spirvNameOf(const Value* call) {
  const Function* callee = calleeOf(call);
  return callee ? spirvNameOf(*callee) : "";
}

StringRef calleeNameOf(const Value* call) {
  const Function* callee = calleeOf(call);
  return callee ? callee->getName() : "";
}

bool isBarrier(const Value* value) { return spirvNameOf(value) == "ControlBarrier"; }

bool isWarpOperation(const Value* value) {
  return is_contained({kShuffle, kShuffleBy, kBallot, kSyncWarp}, calleeNameOf(value));
}

bool isNarrowAdd(const Value* value) { return calleeNameOf(value).starts_with(kNarrowAddPrefix); }

bool isWrappingCount(const Value* value) {
  return calleeNameOf(value).starts_with(kWrappingCountPrefix);
}

bool isAtomicCall(const Value* value) {
  return spirvNameOf(value).starts_with("Atomic") || isNarrowAdd(value) || isWrappingCount(value);
}

bool callsMathFunction(const Value* value) {
  StringRef name = spirvNameOf(value);
  return name.consume_front("ocl_") && value->getType()->isFloatingPointTy() &&
         !is_contained({"fma", "fabs", "fmin", "fmax"}, name);
}

bool isHarmless(const Instruction& instruction) {
  return !instruction.mayReadFromMemory() &&
         (isSafeToSpeculativelyExecute(&instruction) || callsMathFunction(&instruction));
}

bool isInexactMath(const Value* value) {
  return callsMathFunction(value) && !is_contained({"ocl_floor", "ocl_ceil", "ocl_trunc",
                                                    "ocl_rint", "ocl_round", "ocl_copysign"},
                                                   spirvNameOf(value));
}

bool isCostlyMath(Intrinsic::ID id) {
  return is_contained(
      {Intrinsic::sin, Intrinsic::cos, Intrinsic::tan, Intrinsic::tanh, Intrinsic::exp,
       Intrinsic::exp10, Intrinsic::log, Intrinsic::log2, Intrinsic::log10, Intrinsic::pow},
      id);
}

CallInst* callSpirv(IRBuilderBase& builder, StringRef name, Type* result,
                    ArrayRef<Value*> arguments, Type* pointee) {
  std::string symbol =
      concat("_Z", kSpirvPrefix.size() + name.size(), kSpirvPrefix.str(), name.str());
  for (Value* argument : arguments) symbol += mangled(argument->getType(), pointee);
  CallInst* call = callFunction(builder, symbol, result, arguments);
  describeImport(*call->getCalledFunction());
  return call;
}

CallInst* callWarpOperation(IRBuilderBase& builder, StringRef name, ArrayRef<Value*> arguments) {
  CallInst* call = callFunction(
      builder, name, name == kSyncWarp ? builder.getVoidTy() : builder.getInt32Ty(), arguments);
  describeImport(*call->getCalledFunction());
  return call;
}

void emitBarrier(IRBuilderBase& builder, Scope scope) {
  Value* threads = builder.getInt32(static_cast<unsigned>(scope));
  callSpirv(builder, "ControlBarrier", builder.getVoidTy(),
            {threads, threads, builder.getInt32(kOrderAllMemory)});
}

void emitFence(IRBuilderBase& builder, Scope scope) {
  callSpirv(builder, "MemoryBarrier", builder.getVoidTy(),
            {builder.getInt32(static_cast<unsigned>(scope)), builder.getInt32(kOrderAllMemory)});
}

Value* emitIndex(IRBuilderBase& builder, StringRef builtIn, unsigned axis) {
  return builder.CreateTrunc(
      callSpirv(builder, ("BuiltIn" + builtIn).str(), builder.getInt64Ty(), builder.getInt32(axis)),
      builder.getInt32Ty());
}

void describeImports(Module& module) {
  for (Function& function : module) {
    const bool isImport =
        !spirvNameOf(function).empty() || isPure(function) || isConvergent(function);
    if (!function.isDeclaration() || !isImport) continue;
    describeImport(function);
    for (CallInst* call : callsTo(module, function.getName())) call->setAttributes({});
  }
  const auto converges = [](const Value* call) {
    return calleeOf(call) && isConvergent(*calleeOf(call));
  };
  for (Function* function : functionsThatReach(module, converges)) function->setConvergent();
}

}  // namespace chip::passes
