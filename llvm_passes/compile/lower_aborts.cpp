// No driver can stop a kernel, so a thread that fails reports to the host and returns, and the
// threads that have not started by then return at once. A function that fails sets a flag of the
// thread's, which its callers test.
//
//   call @__chip_fail(...)   =>   call @__chip_report_failure(...)
//   unreachable                   store i8 1, ptr %hasAborted
//                                 ret
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "compile/aborts.h"

namespace chip::passes {
namespace {

constexpr StringLiteral kFail = "__chip_fail";

Value* genericText(IRBuilderBase& builder, StringRef text) {
  return builder.CreateAddrSpaceCast(builder.CreateGlobalString(text, "", kGlobal),
                                     builder.getPtrTy(kGeneric));
}

void locateAborts(Module& module) {
  for (const auto& [name, reason] : {std::pair{"abort", "abort() was called"},
                                     {"llvm.trap", "a trap was reached"},
                                     {"llvm.debugtrap", "a trap was reached"},
                                     {"llvm.ubsantrap", "behaviour was undefined"}}) {
    for (CallInst* call : callsTo(module, name)) {
      IRBuilder<> builder(call);
      emitAbort(builder, abortPlaceOf(builder, *call), reason);
      call->eraseFromParent();
    }
  }
}

// All of a function's failures share one call to the reporting code.
void reportAndReturn(Function& function, Value& hasAborted) {
  SmallVector<CallInst*> failures;
  for (CallInst* call : allOf<CallInst>(function))
    if (calleeNameOf(call) == kFail) failures.push_back(call);
  if (failures.empty()) return;

  auto* report = BasicBlock::Create(function.getContext(), "report", &function);
  IRBuilder<> builder(report);
  SmallVector<Value*> details;
  for (Value* argument : failures.front()->args())
    details.push_back(builder.CreatePHI(argument->getType(), failures.size()));
  callFunction(builder, "__chip_report_failure", builder.getVoidTy(), details);
  if (!isKernel(function)) builder.CreateStore(builder.getInt8(1), &hasAborted);
  builder.Insert(returnFrom(function));

  for (CallInst* failure : failures) {
    BasicBlock* block = failure->getParent();
    for (auto [detail, argument] : zip(details, failure->args()))
      cast<PHINode>(detail)->addIncoming(argument, block);
    block->splitBasicBlock(failure);
    block->getTerminator()->setSuccessor(0, report);
  }
  EliminateUnreachableBlocks(function);
}

void lowerAborts(Module& module) {
  const Functions failing =
      functionsThatReach(module, [](const Value* value) { return calleeNameOf(value) == kFail; });
  const StandIn hasAborted(PointerType::get(module.getContext(), kPrivate));
  for (Function* function : failing) {
    reportAndReturn(*function, *hasAborted);
    for (CallInst* call : callsTo(*function)) {
      IRBuilder<> builder(call->getNextNode());
      Value* flag = builder.CreateLoad(builder.getInt8Ty(), hasAborted.get());
      returnIf(builder, builder.CreateIsNotNull(flag));
    }
    if (!isKernel(*function)) continue;
    IRBuilder<> builder = builderAtStart(*function);
    returnIf(builder, callFunction(builder, "__chip_has_failed", builder.getInt1Ty(), {}));
  }
  supplyFromKernels(*hasAborted, [](Function* kernel) {
    AllocaInst* flag = entryAlloca(*kernel, Type::getInt8Ty(kernel->getContext()));
    IRBuilder<> builder = builderAtStart(*kernel);
    builder.CreateStore(builder.getInt8(0), flag);
    return flag;
  });
}

const RegisterPass kLocateAborts("chip-locate-aborts", locateAborts);
const RegisterPass kLowerAborts("chip-lower-aborts", lowerAborts);

}  // namespace

AbortPlace abortPlaceOf(IRBuilderBase& builder, const Instruction& cause) {
  const SourcePlace place = sourcePlaceOf(cause);
  return {genericText(builder, place.file), builder.getInt32(place.line),
          genericText(builder, place.function)};
}

void emitAbort(IRBuilderBase& builder, const AbortPlace& place, StringRef reason) {
  callFunction(builder, "__chip_abort", builder.getVoidTy(),
               {genericText(builder, reason), place[0], place[1], place[2]})
      ->setDoesNotReturn();
}

}  // namespace chip::passes
