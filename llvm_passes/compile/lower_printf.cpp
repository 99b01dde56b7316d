// Packs printf's arguments into words for the device library. The host does the formatting, as
// drivers' own printf differs from C's and from each other's.
//
//   call @printf(%format, i32 %n)   =>   store i64 (sext %n), ptr %words
//                                        call @__chip_print(%format, %words, i32 1, i32 0)
#include "code/printf_format.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

using code::PrintedStrings;

// It returns the number of characters, where CUDA's returns that of its arguments.
constexpr StringLiteral kAmdPrintf = "__chip_amd_printf";

Value* asWord(IRBuilderBase& builder, CallInst& call, Value* value) {
  Type* word = builder.getInt64Ty();
  Type* type = value->getType();
  if (type->isPointerTy()) return builder.CreatePtrToInt(value, word);
  if (type->isIntegerTy()) return builder.CreateSExtOrTrunc(value, word);
  if (!type->isFloatingPointTy()) refuse(call, "printf takes only numbers and pointers");
  // Printing a float must not make a kernel need doubles.
  if (auto* widened = dyn_cast<FPExtInst>(value)) value = widened->getOperand(0);
  if (value->getType()->isX86_FP80Ty()) value = builder.CreateFPTrunc(value, builder.getDoubleTy());
  if (value->getType()->isDoubleTy()) return builder.CreateBitCast(value, word);
  return callFunction(builder, "__chip_widen_float", word,
                      builder.CreateFPExt(value, builder.getFloatTy()));
}

bool mayPrintProgramsMemory(const CallInst& call) {
  return any_of(drop_begin(call.args()), [](const Value* argument) {
    return argument->getType()->isPointerTy() && !isa<Constant>(argument);
  });
}

void lower(CallInst& call) {
  IRBuilder<> builder(&call);
  const unsigned count = call.arg_size() - 1;
  auto* type = ArrayType::get(builder.getInt64Ty(), std::max(count, 1u));
  Value* words = entryAlloca(*call.getFunction(), type);
  bool mayHaveStrings = false;
  for (unsigned i = 0; i < count; ++i) {
    Value* argument = call.getArgOperand(i + 1);
    if (call.isByValArgument(i + 1)) refuse(call, "printf takes only numbers and pointers");
    mayHaveStrings |= argument->getType()->isPointerTy();
    builder.CreateStore(asWord(builder, call, argument),
                        builder.CreateConstInBoundsGEP2_32(type, words, 0, i));
  }
  const bool isAmds = call.getCalledFunction()->getName() == kAmdPrintf;
  const PrintedStrings strings = !mayHaveStrings ? PrintedStrings::None
                                 : isAmds        ? PrintedStrings::NullAsNothing
                                                 : PrintedStrings::NullAsWord;
  Value* format = call.getArgOperand(0);
  Value* packed = builder.CreateAddrSpaceCast(words, builder.getPtrTy(kGeneric));
  Value* result = callFunction(
      builder, "__chip_print", builder.getInt32Ty(),
      {format, packed, builder.getInt32(count), builder.getInt32(static_cast<unsigned>(strings))});
  if (isAmds && !call.use_empty()) {
    Value* length = callFunction(builder, "__chip_printed_length", builder.getInt32Ty(),
                                 {format, packed, builder.getInt32(count)});
    result = builder.CreateSelect(builder.CreateIsNeg(result), result, length);
  }
  replaceAndErase(&call, result);
}

void lowerPrintf(Module& module) {
  // The second is what __builtin_printf calls.
  std::vector<CallInst*> calls = callsTo(module, "__chip_printf");
  append_range(calls, callsTo(module, "printf"));
  append_range(calls, callsTo(module, kAmdPrintf));
  if (any_of(make_pointee_range(calls), mayPrintProgramsMemory))
    for (Function* kernel : kernelsOf(module)) kernel->addFnAttr(kPrintsStringsAttribute);
  for (CallInst* call : calls) lower(*call);
}

const RegisterPass kPass("chip-lower-printf", lowerPrintf);

}  // namespace
}  // namespace chip::passes
