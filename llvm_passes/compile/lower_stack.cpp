// Makes each kernel that recurses ask for a stack, whose size only chip-jit knows, and pass it to
// its callees.
//
//   %stack = call ptr @__chip_state_for_stack(i32 4096)   ; in any function
// becomes
//   %stack = call ptr @__chip_stack_v1(i32 4096)          ; in the kernel
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "compile/stack.h"

namespace chip::passes {
namespace {

Value* startStack(Function& kernel, uint32_t leastBytes) {
  IRBuilder<> builder = builderAtStart(kernel);
  Value* least = builder.getInt32(leastBytes);
  Value* stack = callFunction(builder, kStack, builder.getPtrTy(), least);
  Value* header = builder.getInt32(kStackHeaderBytes);
  Value* bytes = callFunction(builder, kStackBytes, builder.getInt32Ty(), least);
  builder.CreateStore(header, builder.CreatePtrAdd(stack, builder.getInt64(kStackTop)));
  builder.CreateStore(builder.CreateAdd(bytes, header),
                      builder.CreatePtrAdd(stack, builder.getInt64(kStackEnd)));
  return stack;
}

void lowerStack(Module& module) {
  const StandIn stack(PointerType::get(module.getContext(), kPrivate));
  DenseMap<Function*, uint32_t> leastBytes;
  for (CallInst* request : callsTo(module, kStackFor)) {
    const uint32_t bytes = cast<ConstantInt>(request->getArgOperand(0))->getZExtValue();
    Functions own;
    own.insert(request->getFunction());
    for (Function* caller : withCallers(own))
      leastBytes[caller] = std::max(leastBytes[caller], bytes);
    replaceAndErase(request, stack.get());
  }
  supplyFromKernels(*stack,
                    [&](Function* kernel) { return startStack(*kernel, leastBytes.at(kernel)); });
}

const RegisterPass kPass("chip-lower-stack", lowerStack);

}  // namespace
}  // namespace chip::passes
