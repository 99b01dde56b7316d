// No driver can stop a kernel, so a thread that fails reports to the host and returns, and the
// threads that have not started by then return at once.
#include "common/kernels.h"
#include "common/pass.h"
#include "compile/aborts.h"

namespace chip::passes {
namespace {

void callAbort(IRBuilderBase& builder, const Instruction& cause, StringRef reason) {
  const auto text = [&](StringRef string) {
    return builder.CreateAddrSpaceCast(builder.CreateGlobalString(string, "", kGlobal),
                                       builder.getPtrTy(kGeneric));
  };
  const SourcePlace place = sourcePlaceOf(cause);
  callFunction(builder, "__chip_abort", builder.getVoidTy(),
               {text(reason), text(place.file), builder.getInt32(place.line), text(place.function)})
      ->setDoesNotReturn();
}

// All of a kernel's failures share one copy of the reporting code.
void reportAndReturn(Function& kernel, ArrayRef<CallInst*> failures) {
  auto* report = BasicBlock::Create(kernel.getContext(), "report", &kernel);
  IRBuilder<> builder(report);
  SmallVector<Value*> details;
  for (Value* argument : failures.front()->args())
    details.push_back(builder.CreatePHI(argument->getType(), failures.size()));
  callFunction(builder, "__chip_report_failure", builder.getVoidTy(), details);
  builder.CreateRetVoid();
  for (CallInst* failure : failures) {
    BasicBlock* block = failure->getParent();
    for (auto [detail, argument] : zip(details, failure->args()))
      cast<PHINode>(detail)->addIncoming(argument, block);
    block->splitBasicBlock(failure);
    block->getTerminator()->setSuccessor(0, report);
  }
  EliminateUnreachableBlocks(kernel);
}

void returnOnceFailed(Function& kernel) {
  IRBuilder<> builder = builderAtStart(kernel);
  Value* failed = callFunction(builder, "__chip_has_failed", builder.getInt1Ty(), {});
  ReplaceInstWithInst(
      SplitBlockAndInsertIfThen(failed, builder.GetInsertPoint(), /*Unreachable=*/true),
      ReturnInst::Create(kernel.getContext()));
}

void locateAborts(Module& module) {
  for (const auto& [name, reason] : {std::pair{"abort", "abort() was called"},
                                     {"llvm.trap", "a trap was reached"},
                                     {"llvm.debugtrap", "a trap was reached"},
                                     {"llvm.ubsantrap", "behaviour was undefined"}}) {
    for (CallInst* call : callsTo(module, name)) {
      IRBuilder<> builder(call);
      callAbort(builder, *call, reason);
      call->eraseFromParent();
    }
  }
}

void lowerAborts(Module& module) {
  MapVector<Function*, SmallVector<CallInst*>> failures;
  for (CallInst* call : callsTo(module, "__chip_fail"))
    failures[call->getFunction()].push_back(call);
  for (auto& [kernel, calls] : failures) {
    reportAndReturn(*kernel, calls);
    returnOnceFailed(*kernel);
  }
}

const RegisterPass kLocateAborts("chip-locate-aborts", locateAborts);
const RegisterPass kLowerAborts("chip-lower-aborts", lowerAborts);

}  // namespace

void emitAbort(IRBuilderBase& builder, const Instruction& cause, StringRef reason) {
  callAbort(builder, cause, reason);
  builder.CreateUnreachable();
}

}  // namespace chip::passes
