// A driver gives a work-group to whichever core asks first, so the next launch may find its data
// in another core's cache, and take twice as long. So each thread of the driver keeps one share of
// every grid, as under OpenMP's static schedule, and takes from the others' once that is done.
//
//   %x = call @WorkgroupId(0)   =>   %group = <the next of this thread's share, or of a later one>
//                                    %x = urem %group, @NumWorkgroups(0)
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "common/pass.h"
#include "common/repeat_until.h"
#include "targets/cpu/draw_groups.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

using code::BlockCounters;

// A thread is known by its stack. A mistake costs only time.
constexpr uint64_t kStackReach = 1 << 20;

class Shares {
 public:
  Shares(IRBuilderBase& builder, Value* counters) : builder_(builder), counters_(counters) {}

  Value* draw(Value* groups) {
    Value* cores = onCounter(builder_, "AtomicLoad", field(offsetof(BlockCounters, shareCount)));
    // No share is empty.
    Value* count = builder_.CreateSelect(builder_.CreateICmpULT(groups, cores), groups, cores);
    Value* own = builder_.CreateURem(ownShare(cores), count);
    const auto startOf = [&](Value* share) {
      return builder_.CreateUDiv(builder_.CreateMul(share, groups), count);
    };

    RepeatUntil attempt(builder_);
    Value* firstTried = attempt.carry(own);
    RepeatUntil search(builder_);
    Value* share = search.carry(firstTried);
    Value* taken = onCounter(builder_, "AtomicLoad", takenOf(share));
    Value* group = builder_.CreateAdd(startOf(share), taken);
    Value* end = startOf(next(share));
    search.end(builder_.CreateICmpULT(group, end), builder_.CreateURem(next(share), count));
    Value* seen =
        onCounter(builder_, "AtomicCompareExchange", takenOf(share), {next(taken), taken});
    attempt.end(builder_.CreateICmpEQ(seen, taken), share);

    onlyIf(builder_.CreateICmpEQ(next(group), end), [&] { finishShare(count); });
    return group;
  }

 private:
  // A thread that owns none displaces the earliest owner.
  Value* ownShare(Value* cores) {
    Type* number = cores->getType();
    AllocaInst* own = entryAlloca(*builder_.GetInsertBlock()->getParent(), number);
    Value* stack = builder_.CreatePtrToInt(own, number);

    RepeatUntil search(builder_);
    Value* share = search.carry(builder_.getInt64(0));
    Value* distance = builder_.CreateSub(stack, onCounter(builder_, "AtomicLoad", ownerOf(share)));
    Value* isOwn =
        builder_.CreateICmpULT(builder_.CreateAdd(distance, builder_.getInt64(kStackReach)),
                               builder_.getInt64(2 * kStackReach));
    Value* following = next(share);
    search.end(builder_.CreateOr(isOwn, builder_.CreateICmpEQ(following, cores)), following);

    builder_.CreateStore(share, own);
    onlyIf(builder_.CreateNot(isOwn), [&] {
      Value* given = builder_.CreateURem(countUp(offsetof(BlockCounters, newOwners)), cores);
      onCounter(builder_, "AtomicStore", ownerOf(given), stack);
      builder_.CreateStore(given, own);
    });
    return builder_.CreateLoad(number, own);
  }

  // Once every share is finished every group has drawn, so the counters can be cleared.
  void finishShare(Value* count) {
    constexpr size_t kFinished = offsetof(BlockCounters, finished);
    onlyIf(builder_.CreateICmpEQ(next(countUp(kFinished)), count), [&] {
      Value* zero = builder_.getInt64(0);
      onCounter(builder_, "AtomicStore", field(kFinished), zero);
      RepeatUntil clearing(builder_);
      Value* share = clearing.carry(zero);
      onCounter(builder_, "AtomicStore", takenOf(share), zero);
      Value* following = next(share);
      clearing.end(builder_.CreateICmpEQ(following, count), following);
    });
  }

  void onlyIf(Value* condition, function_ref<void()> emit) {
    Instruction* after = &*builder_.GetInsertPoint();
    builder_.SetInsertPoint(SplitBlockAndInsertIfThen(condition, after, /*Unreachable=*/false));
    emit();
    builder_.SetInsertPoint(after);
  }

  Value* next(Value* number) { return builder_.CreateAdd(number, builder_.getInt64(1)); }
  Value* countUp(size_t offset) {
    return onCounter(builder_, "AtomicIAdd", field(offset), builder_.getInt64(1));
  }

  Value* field(size_t offset) {
    return builder_.CreatePtrAdd(counters_, builder_.getInt64(offset));
  }
  Value* element(size_t offset, size_t bytes, Value* index) {
    return builder_.CreatePtrAdd(field(offset),
                                 builder_.CreateMul(index, builder_.getInt64(bytes)));
  }
  Value* ownerOf(Value* share) {
    return element(offsetof(BlockCounters, owners), sizeof(uint64_t), share);
  }
  Value* takenOf(Value* share) {
    return element(offsetof(BlockCounters, shares), sizeof(BlockCounters::Share), share);
  }

  IRBuilderBase& builder_;
  Value* counters_;
};

// A single block is too short to pay for a draw.
void keepGroupsOnCores(Module& module) {
  const auto draw = [](IRBuilderBase& builder, Value* counters, Value* groups) {
    return Shares(builder, counters).draw(groups);
  };
  drawGroups(module, coarseningOf(module) ? Draw(draw) : nullptr);
}

const RegisterPass kPass("chip-keep-groups-on-cores", keepGroupsOnCores);

}  // namespace
}  // namespace chip::passes
