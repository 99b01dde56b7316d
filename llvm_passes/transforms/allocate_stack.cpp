// Gives a kernel that recurses a stack as large as hipLimitStackSize asks.
//
//   %stack = call ptr @__chip_stack_v1(i32 4096)   =>   %stack = alloca [65552 x i8]
#include "code/signature.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void allocateStack(Module& module, const Job& job) {
  const uint64_t bytes = alignTo(code::stackBytesOf(job.kernel, job.target), sizeof(uint64_t));
  for (CallInst* size : callsTo(module, kStackBytes))
    replaceAndErase(size, ConstantInt::get(size->getType(), bytes));
  for (CallInst* request : callsTo(module, kStack)) {
    AllocaInst* stack = entryAlloca(
        *request->getFunction(),
        ArrayType::get(Type::getInt8Ty(module.getContext()), kStackHeaderBytes + bytes));
    stack->setAlignment(Align(kStackHeaderBytes));
    replaceAndErase(request, stack);
  }
}

const RegisterPass kPass("chip-allocate-stack", allocateStack);

}  // namespace
}  // namespace chip::passes
