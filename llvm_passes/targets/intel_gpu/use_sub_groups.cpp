// Warp operations as Intel's sub-groups of 32, in forms that need only SPIR-V 1.1.
//
//   call @__chip_shuffle_v1(0, %x, %source)   =>   call @__spirv_SubgroupShuffleINTEL(%x, %source)
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/ballot.h"
#include "transforms/reducible.h"

namespace chip::passes {
namespace {

constexpr unsigned kReduce = 0;  // SPIR-V's group operation

// Blocks have one dimension by now; see flattenBlock.
Value* laneId(IRBuilderBase& builder) {
  return builder.CreateAnd(emitIndex(builder, "LocalInvocationId", 0), kWarpSize - 1);
}

// A butterfly has an instruction of its own, which keeps no register for the source lane.
Value* shuffle(IRBuilderBase& builder, Value* value, Value* source) {
  using namespace PatternMatch;
  Value* lane = nullptr;
  ConstantInt* flip = nullptr;
  if (match(source, m_Xor(m_Value(lane), m_ConstantInt(flip))) && calleeNameOf(lane) == kLaneId &&
      flip->getZExtValue() < kWarpSize)
    return callSpirv(builder, "SubgroupShuffleXorINTEL", value->getType(), {value, flip});
  return callSpirv(builder, "SubgroupShuffleINTEL", value->getType(), {value, source});
}

// Intel's compiler narrows the shuffle of a widened 16-bit value, and up to 2.30 moves it to where
// the result is used, which fewer lanes may reach. Flipping a high bit hides the widening.
void keepShuffleWide(CallInst& call) {
  Value* value = call.getArgOperand(1);
  const bool mayComeFromCaller = isa<Argument>(value) && !isKernel(*call.getFunction());
  if (!mayComeFromCaller &&
      computeKnownBits(value, call.getDataLayout()).countMinLeadingZeros() < 16)
    return;
  Constant* bit = ConstantInt::get(value->getType(), 1 << 30);
  call.setArgOperand(1, IRBuilder<>(&call).CreateXor(value, bit));
  Value* restored = IRBuilder<>(call.getNextNode()).CreateXor(&call, bit);
  call.replaceUsesWithIf(restored, [&](Use& use) { return use.getUser() != restored; });
}

void lower(CallInst& call) {
  IRBuilder<> builder(&call);
  Type* word = builder.getInt32Ty();
  const StringRef name = calleeNameOf(&call);
  if (name == kShuffle || name == kShuffleBy) keepShuffleWide(call);
  if (name == kLaneId) {
    replaceAndErase(&call, laneId(builder));
  } else if (name == kShuffle) {
    replaceAndErase(&call, shuffle(builder, call.getArgOperand(1), call.getArgOperand(2)));
  } else if (name == kShuffleBy) {
    // With the value as both operands, the source lane wraps around the warp.
    Value* value = call.getArgOperand(1);
    replaceAndErase(
        &call, callSpirv(builder, "SubgroupShuffleDownINTEL", word,
                         {value, value, builder.CreateAnd(call.getArgOperand(2), kWarpSize - 1)}));
  } else if (name == kBallot) {
    Value* votes =
        callSpirv(builder, "GroupIAdd", word,
                  {builder.getInt32(static_cast<unsigned>(Scope::Warp)), builder.getInt32(kReduce),
                   builder.CreateShl(call.getArgOperand(1), laneId(builder))});
    replaceAndErase(&call, votesWithinMask(builder, call, votes));
  } else if (name == kSyncWarp) {
    emitBarrier(builder, Scope::Warp);
    call.eraseFromParent();
  }
}

void useSubGroups(Module& module) {
  LLVMContext& context = module.getContext();
  // In an irreducible loop, drivers differ on where lanes reconverge.
  for (Function* function : definitionsOf(module))
    if (any_of(allOf(*function), isWarpOperation)) makeReducible(*function);
  // Backwards, so that shuffles still see which values are lane numbers.
  const std::vector<CallInst*> calls = allOf<CallInst>(module);
  for (CallInst* call : reverse(calls)) lower(*call);
  for (Function* kernel : kernelsOf(module)) {
    Constant* size = ConstantInt::get(Type::getInt32Ty(context), kWarpSize);
    kernel->setMetadata("intel_reqd_sub_group_size",
                        MDNode::get(context, ConstantAsMetadata::get(size)));
  }
}

const RegisterPass kPass("chip-use-sub-groups", useSubGroups);

}  // namespace
}  // namespace chip::passes
