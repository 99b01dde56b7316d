// A block's linear order, and its shape for kernels that the driver does not launch in that shape.
#pragma once

#include <array>

#include "common/built_ins.h"
#include "common/kernels.h"

namespace chip::passes {

// Rematerialised at each use, because a driver would spill an index that is live across a barrier.
inline Value* threadInBlock(IRBuilderBase& builder) {
  Value* index = emitIndex(builder, "LocalInvocationId", 2);
  for (const unsigned axis : {1, 0}) {
    index =
        builder.CreateNSWAdd(builder.CreateNSWMul(index, emitIndex(builder, "WorkgroupSize", axis)),
                             emitIndex(builder, "LocalInvocationId", axis));
  }
  return index;
}

inline Value* threadsInBlock(IRBuilderBase& builder) {
  Value* count = emitIndex(builder, "WorkgroupSize", 0);
  for (const unsigned axis : {1, 2})
    count = builder.CreateNSWMul(count, emitIndex(builder, "WorkgroupSize", axis));
  return count;
}

// blockDim, from three new parameters.
inline std::array<Value*, 3> appendBlockSizes(Function*& kernel) {
  const unsigned first = kernel->arg_size();
  for (unsigned axis = 0; axis < 3; ++axis)
    appendParameter(kernel, Type::getInt32Ty(kernel->getContext()));
  return {kernel->getArg(first), kernel->getArg(first + 1), kernel->getArg(first + 2)};
}

// Exact while both numbers are at most 1,024, and the true division is the same for all threads.
inline Value* divideSmall(IRBuilderBase& builder, Value* dividend, Value* divisor) {
  constexpr unsigned kFractionBits = 20;
  Value* reciprocal = builder.CreateAdd(
      builder.CreateUDiv(builder.getInt32((1 << kFractionBits) - 1), divisor), builder.getInt32(1));
  return builder.CreateLShr(builder.CreateNUWMul(dividend, reciprocal), kFractionBits);
}

// threadIdx, from the thread's place in the block's linear order.
inline std::array<Value*, 3> indicesOfThread(IRBuilderBase& builder, Value* thread, Value* width,
                                             Value* height) {
  Value* row = divideSmall(builder, thread, width);
  Value* layer = divideSmall(builder, row, height);
  return {builder.CreateSub(thread, builder.CreateMul(row, width)),
          builder.CreateSub(row, builder.CreateMul(layer, height)), layer};
}

// Replaces those of the calls that read threadIdx or blockDim.
inline void replaceBlockShape(ArrayRef<CallInst*> calls, const std::array<Value*, 3>& indices,
                              const std::array<Value*, 3>& sizes) {
  for (CallInst* call : calls) {
    const StringRef name = spirvNameOf(call);
    if (name != "BuiltInLocalInvocationId" && name != "BuiltInWorkgroupSize") continue;
    const uint64_t axis = cast<ConstantInt>(call->getArgOperand(0))->getZExtValue();
    Value* value = (name == "BuiltInWorkgroupSize" ? sizes : indices)[axis];
    replaceAndErase(call, IRBuilder<>(call).CreateZExt(value, call->getType()));
  }
}

}  // namespace chip::passes
