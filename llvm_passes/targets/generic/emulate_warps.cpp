// Warp operations through shared memory, for drivers with no usable sub-groups. Every thread of
// the block must reach each one; convergeBarriersAndWarps sees to that.
//
//   y = shuffle(x, source);   =>   buffer[thread] = x; barrier(); y = buffer[firstOfWarp + source];
#include "code/signature.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/job.h"
#include "common/pass.h"
#include "transforms/ballot.h"
#include "transforms/block_shape.h"
#include "transforms/shared_memory.h"

namespace chip::passes {
namespace {

Value* firstOfWarp(IRBuilderBase& builder) {
  return builder.CreateAnd(threadInBlock(builder), ~(kWarpSize - 1));
}

class Exchange {
 public:
  Exchange(Function& kernel, const code::BlockClass& blocks)
      : maxThreads_(blocks.maxThreads),
        buffers_(addSharedArray(*kernel.getParent(), "exchange", code::exchangeWordsOf(blocks))),
        steps_(kernel) {}

  // A lane past the end of the block reads as zero.
  Value* shuffle(IRBuilderBase& builder, CallInst& call) {
    Type* word = builder.getInt32Ty();
    Value* buffer = publish(builder, call.getArgOperand(1));
    // A relative source keeps neighbouring threads' loads side by side, which vectorises.
    Value* source = calleeNameOf(&call) == kShuffleBy
                        ? builder.CreateNSWAdd(threadInBlock(builder), call.getArgOperand(2))
                        : builder.CreateOr(firstOfWarp(builder),
                                           builder.CreateAnd(call.getArgOperand(2), kWarpSize - 1));
    Value* value = builder.CreateLoad(word, builder.CreateInBoundsGEP(word, buffer, source));
    return builder.CreateSelect(builder.CreateICmpULT(source, threadsInBlock(builder)), value,
                                builder.getInt32(0));
  }

  // Each lane publishes a byte.
  Value* ballot(IRBuilderBase& builder, CallInst& call) {
    Type* eightBytes = builder.getInt64Ty();
    Value* buffer =
        publish(builder, builder.CreateTrunc(call.getArgOperand(1), builder.getInt8Ty()));
    Value* first = firstOfWarp(builder);
    Value* warp = builder.CreateInBoundsPtrAdd(buffer, first);
    SmallVector<Value*> words;
    for (unsigned i = 0; i < kWarpSize / 8; ++i) {
      words.push_back(
          builder.CreateLoad(eightBytes, builder.CreateConstInBoundsGEP1_32(eightBytes, warp, i)));
    }
    Value* votes = bitsOfBytes(builder, words);
    Value* lanes = builder.CreateSub(threadsInBlock(builder), first);
    Value* absent =
        builder.CreateSelect(builder.CreateICmpULT(lanes, builder.getInt32(kWarpSize)),
                             builder.CreateShl(builder.getInt32(~0u), lanes), builder.getInt32(0));
    return votesWithinMask(builder, call, builder.CreateAnd(votes, builder.CreateNot(absent)));
  }

 private:
  // Gives a buffer that holds every thread's value.
  Value* publish(IRBuilderBase& builder, Value* value) {
    Value* half = builder.CreateMul(builder.CreateAnd(steps_.next(builder), 1),
                                    builder.getInt32(maxThreads_));
    // A warp's worth of padding at each end takes the relative shuffles that leave the block.
    half = builder.CreateAdd(half, builder.getInt32(kWarpSize));
    const auto buffer = [&] {
      return builder.CreateInBoundsGEP(builder.getInt32Ty(), buffers_, half);
    };
    builder.CreateStore(
        value, builder.CreateInBoundsGEP(value->getType(), buffer(), threadInBlock(builder)));
    emitBarrier(builder);
    return buffer();
  }

  uint32_t maxThreads_;
  GlobalVariable* buffers_;
  StepCounter steps_;
};

void emulate(Function& kernel, const code::BlockClass& blocks) {
  Exchange exchange(kernel, blocks);
  for (CallInst* call : allOf<CallInst>(kernel)) {
    IRBuilder<> builder(call);
    const StringRef name = calleeNameOf(call);
    if (name == kLaneId) {
      replaceAndErase(call, builder.CreateAnd(threadInBlock(builder), kWarpSize - 1));
    } else if (name == kShuffle || name == kShuffleBy) {
      replaceAndErase(call, exchange.shuffle(builder, *call));
    } else if (name == kBallot) {
      replaceAndErase(call, exchange.ballot(builder, *call));
    } else if (name == kSyncWarp) {
      emitBarrier(builder);
      call->eraseFromParent();
    }
  }
  Analyses().run(kernel, "mem2reg,instsimplify,dce");
}

void emulateWarps(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) emulate(*kernel, job.target.blocks);
}

const RegisterPass kPass("chip-emulate-warps", emulateWarps);

}  // namespace
}  // namespace chip::passes
