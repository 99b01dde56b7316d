// Drivers may form sub-groups in any way in a block of several dimensions. So the block is launched
// with one dimension, and the kernel computes its indices from blockDim, which it gets as
// parameters.
//
//   y = LocalInvocationId(1);   =>   y = LocalInvocationId(0) / width % height;
#include "common/job.h"
#include "common/pass.h"
#include "transforms/block_shape.h"

namespace chip::passes {
namespace {

void flattenBlock(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) {
    const std::vector<CallInst*> calls = allOf<CallInst>(*kernel);
    const auto sizes = appendBlockSizes(kernel);
    if (job.target.blocks.isOneRow) continue;
    IRBuilder<> builder = builderAtStart(*kernel);
    Value* thread = emitIndex(builder, "LocalInvocationId", 0);
    replaceBlockShape(calls, indicesOfThread(builder, thread, sizes[0], sizes[1]), sizes);
  }
}

const RegisterPass kPass("chip-flatten-block", flattenBlock);

}  // namespace
}  // namespace chip::passes
