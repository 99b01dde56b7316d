// Drivers form sub-groups as they like in a block of several dimensions. So the block is launched
// in one, and the kernel works out its indices from the shape, which it gets as parameters.
#include "jit/block_shape.h"
#include "passes.h"

namespace chip::passes {

void flattenBlock(Module& module, bool isOneRow) {
  for (Function* kernel : kernelsOf(module)) {
    const std::vector<CallInst*> calls = allOf<CallInst>(*kernel);
    const auto sizes = appendBlockSizes(kernel);
    if (isOneRow) continue;
    IRBuilder<> builder = builderAtStart(*kernel);
    Value* thread = emitIndex(builder, "LocalInvocationId", 0);
    replaceBlockShape(calls, indicesOfThread(builder, thread, sizes[0], sizes[1]), sizes);
  }
}

}  // namespace chip::passes
