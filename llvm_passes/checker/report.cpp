#include "checker/report.h"

#include "checker/bounds.h"
#include "common/atomics.h"

namespace chip::passes {

void reportOnReturn(Function& kernel, const code::KernelDescription& description,
                    const FirstFault& fault, uint64_t siteCount) {
  BasicBlock* end = BasicBlock::Create(kernel.getContext(), "", &kernel);
  for (ReturnInst* exit : allOf<ReturnInst>(kernel))
    ReplaceInstWithInst(exit, BranchInst::Create(end));
  IRBuilder<> builder(end);
  Type* word = builder.getInt64Ty();
  builder.SetInsertPoint(builder.CreateRetVoid());
  const auto onlyIf = [&](Value* condition) {
    builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(condition, builder.GetInsertPoint(), /*Unreachable=*/false));
  };
  onlyIf(builder.CreateIsNotNull(builder.CreateLoad(word, fault.access)));
  onlyIf(builder.CreateIsNull(emitAtomic(builder, "AtomicExchange", builder.getInt32Ty(),
                                         checkParameter(kernel, description, code::kClaim),
                                         Scope::Device, builder.getInt32(1))));
  uint64_t index = 0;
  // In the order of code::BadAccess.
  const auto write = [&](Value* value) {
    builder.CreateStore(builder.CreateZExt(value, word),
                        builder.CreateConstInBoundsGEP1_64(
                            word, checkParameter(kernel, description, code::kReport), index++),
                        /*isVolatile=*/true);
  };
  write(builder.CreateLoad(word, fault.access));
  write(builder.CreateLoad(word, fault.offset));
  write(builder.getInt64(siteCount));
  for (const char* builtIn : {"LocalInvocationId", "WorkgroupId"})
    for (unsigned axis = 0; axis < 3; ++axis) write(emitIndex(builder, builtIn, axis));
  emitFence(builder, Scope::System);
  write(loadLaunchWord(kernel, description, offsetof(code::CheckedLaunchHeader, launch)));
}

}  // namespace chip::passes
