// Drivers form sub-groups as they like in a block of several dimensions. So the block is launched
// in one, and the kernel works out its indices from the shape, which it gets as parameters.
#include "common/built_ins.h"
#include "common/kernels.h"
#include "passes.h"

namespace chip::passes {
namespace {

// Exact while both numbers are at most 1,024, and the true division is the same for all threads.
Value* divideSmall(IRBuilderBase& builder, Value* dividend, Value* divisor) {
  constexpr unsigned kFractionBits = 20;
  Value* reciprocal = builder.CreateAdd(
      builder.CreateUDiv(builder.getInt32((1 << kFractionBits) - 1), divisor), builder.getInt32(1));
  return builder.CreateLShr(builder.CreateNUWMul(dividend, reciprocal), kFractionBits);
}

void flatten(Function* kernel) {
  const std::vector<CallInst*> calls = allOf<CallInst>(*kernel);
  Type* word = Type::getInt32Ty(kernel->getContext());
  appendParameter(kernel, word);
  Value* height = appendParameter(kernel, word);
  Value* width = kernel->getArg(kernel->arg_size() - 2);

  IRBuilder<> builder = builderAtStart(*kernel);
  Value* thread = emitIndex(builder, "LocalInvocationId", 0);
  Value* row = divideSmall(builder, thread, width);
  Value* layer = divideSmall(builder, row, height);
  Value* indices[] = {builder.CreateSub(thread, builder.CreateMul(row, width)),
                      builder.CreateSub(row, builder.CreateMul(layer, height)), layer};
  Value* sizes[] = {
      width, height,
      builder.CreateUDiv(emitIndex(builder, "WorkgroupSize", 0), builder.CreateMul(width, height))};
  for (CallInst* call : calls) {
    const StringRef name = spirvNameOf(call);
    if (name != "BuiltInLocalInvocationId" && name != "BuiltInWorkgroupSize") continue;
    const uint64_t axis = cast<ConstantInt>(call->getArgOperand(0))->getZExtValue();
    replaceAndErase(
        call, IRBuilder<>(call).CreateZExt((name == "BuiltInWorkgroupSize" ? sizes : indices)[axis],
                                           call->getType()));
  }
}

}  // namespace

void flattenBlock(Module& module) {
  for (Function* kernel : kernelsOf(module)) flatten(kernel);
}

}  // namespace chip::passes
