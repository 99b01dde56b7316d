// Lowers the operations of groups that are wider than a device's warp: waves of 64, and CUDA's wide
// tiles. Their threads walk together through divergent code, and pass values through shared memory.
//
//   %t = publish(0, %x, 64)               cells[step % 2][thread] = %x
//   %y = read_published(%t, %other)  =>   barrier()
//                                         %y = cells[step % 2][%other]
//
// A block's barrier is the fastest way to meet, but makes all its groups walk together. Where they
// may wait for each other, each group walks alone, and its warps meet by polling counters.
#include "analysis/paired_barriers.h"
#include "analysis/releases.h"
#include "common/amd_imports.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "compile/half_waves.h"
#include "transforms/ballot.h"
#include "transforms/block_shape.h"
#include "transforms/linearise.h"
#include "transforms/shared_memory.h"

namespace chip::passes {
namespace {

bool hasWavesOf64(const Function* kernel) { return warpSizeOf(*kernel) == kWaveSize; }

// As chip-mark-lockstep adds.
bool isLockstepBarrier(const Value* value) {
  if (calleeNameOf(value) != kSyncWarp) return false;
  const auto* mask = dyn_cast<ConstantInt>(cast<CallInst>(value)->getArgOperand(0));
  return mask && mask->isZero();
}

Value* emitPublish(IRBuilderBase& builder, StringRef name, Value* word, unsigned threads) {
  return callFunction(builder, name, builder.getInt32Ty(),
                      {builder.getInt32(0), word, builder.getInt32(threads)});
}

Value* firstOfGroup(IRBuilderBase& builder, unsigned threads) {
  return builder.CreateAnd(threadInBlock(builder), ~(threads - 1));
}

// How groups of a given size meet.
class WideGroup : public Group {
 public:
  bool needsConvergence(const Value* instruction) const override {
    return isCollective(instruction);
  }
  bool isCollective(const Value* instruction) const override {
    return isPublish(instruction) || isBarrier(instruction);
  }

  // A thread off the path offers zero, as an idle lane does on AMD's hardware.
  void predicate(CallInst& collective, Value* isOnPath) override {
    if (!isPublish(&collective)) return;
    IRBuilder<> builder(&collective);
    collective.setArgOperand(
        1, builder.CreateSelect(isOnPath, collective.getArgOperand(1), builder.getInt32(0)));
  }

  // Waits for the rest of the group, and orders their accesses.
  virtual void meetBefore(Instruction* place) = 0;
};

class GroupsTogether : public WideGroup {
 public:
  explicit GroupsTogether(Function& kernel) : kernel_(kernel) {}

  Value* any(IRBuilderBase& builder, Value* flag) override {
    if (!vote_) vote_.emplace(kernel_);
    return vote_->any(builder, flag);
  }

  void meetBefore(Instruction* place) override {
    IRBuilder<> builder(place);
    emitBarrier(builder);
  }

 private:
  Function& kernel_;
  std::optional<BlockVote> vote_;
};

class GroupsApart : public WideGroup {
 public:
  // With `namesLanes`, a warp waits for all its lanes wherever they are, which is slower.
  GroupsApart(Function& kernel, unsigned threads, bool namesLanes)
      : kernel_(kernel), threads_(threads), mask_(namesLanes ? ~0u : 0) {}

  // The group arrives at a barrier if any of its threads does.
  void predicate(CallInst& collective, Value* isOnPath) override {
    if (!isBarrier(&collective)) return WideGroup::predicate(collective, isOnPath);
    IRBuilder<> builder(&collective);
    collective.moveBefore(SplitBlockAndInsertIfThen(any(builder, isOnPath), &collective, false));
  }

  Value* any(IRBuilderBase& builder, Value* flag) override {
    Value* ticket = emitPublish(builder, kPublishVotes,
                                builder.CreateZExt(flag, builder.getInt32Ty()), threads_);
    Value* first = firstOfGroup(builder, threads_);
    SmallVector<Value*> votes;
    for (unsigned rank = 0; rank < threads_; rank += kWarpSize)
      votes.push_back(callFunction(builder, kReadPublished, builder.getInt32Ty(),
                                   {ticket, builder.CreateOr(first, rank)}));
    return alikeInWarp(builder, builder.CreateIsNotNull(builder.CreateOr(votes)));
  }

  // Each warp counts its meetings, and waits until no other warp of the group is behind.
  void meetBefore(Instruction* place) override {
    if (!counts_) clearCounts();
    IRBuilder<> builder(place);
    Value* count = meetings_->next(builder);
    emitFence(builder, Scope::Block);
    // Unlike a barrier without a mask, a vote waits for lanes that are spinning.
    if (mask_ == 0) callWarpOperation(builder, kBallot, {builder.getInt32(0), builder.getInt32(0)});
    callWarpOperation(builder, kSyncWarp, builder.getInt32(mask_));
    builder.CreateStore(count, countOf(builder, threadInBlock(builder)), /*isVolatile=*/true);

    BasicBlock* poll = place->getParent()->splitBasicBlock(place, "poll");
    BasicBlock* met = poll->splitBasicBlock(place, "met");
    poll->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(poll);
    Value* last = builder.CreateSub(threadsInBlock(builder), builder.getInt32(1));
    SmallVector<Value*> leads;
    for (unsigned flip = kWarpSize; flip < threads_; flip += kWarpSize) {
      Value* other = builder.CreateXor(threadInBlock(builder), flip);
      other = builder.CreateSelect(builder.CreateICmpULT(other, last), other, last);
      leads.push_back(builder.CreateSub(
          builder.CreateLoad(builder.getInt32Ty(), countOf(builder, other), /*isVolatile=*/true),
          count));
    }
    builder.CreateCondBr(alikeInWarp(builder, builder.CreateIsNeg(builder.CreateOr(leads))), poll,
                         met);
    builder.SetInsertPoint(place);
    emitFence(builder, Scope::Block);
  }

 private:
  // Lanes that walk together read the same flag. A vote shows that to later passes, which would
  // otherwise schedule the lanes one by one.
  Value* alikeInWarp(IRBuilderBase& builder, Value* flag) const {
    if (mask_ != 0) return flag;
    return builder.CreateIsNotNull(callWarpOperation(
        builder, kBallot, {builder.getInt32(0), builder.CreateZExt(flag, builder.getInt32Ty())}));
  }

  Value* countOf(IRBuilderBase& builder, Value* thread) const {
    return builder.CreateInBoundsGEP(builder.getInt32Ty(), counts_,
                                     builder.CreateUDiv(thread, builder.getInt32(kWarpSize)));
  }

  void clearCounts() {
    counts_ = addSharedArray(*kernel_.getParent(), "meetings", kMaxBlockThreads / kWarpSize);
    meetings_.emplace(kernel_);
    IRBuilder<> builder = builderAtStart(kernel_);
    builder.CreateStore(builder.getInt32(0), countOf(builder, threadInBlock(builder)));
    emitBarrier(builder);
  }

  Function& kernel_;
  unsigned threads_;
  uint32_t mask_;
  GlobalVariable* counts_ = nullptr;
  std::optional<StepCounter> meetings_;
};

// Two rows of a word for each thread, used in turn. A ticket is the start of a row.
class Cells {
 public:
  explicit Cells(Function& kernel)
      : threads_(std::bit_ceil(
            kernel.getFnAttributeAsParsedInteger(kMaxBlockThreadsAttribute, kMaxBlockThreads))),
        cells_(addSharedArray(*kernel.getParent(), "published", 2 * threads_)),
        steps_(kernel) {}

  Value* write(CallInst& publish) const {
    IRBuilder<> builder(&publish);
    Value* word = publish.getArgOperand(1);
    if (calleeNameOf(&publish) == kPublishVotes)
      word = callWarpOperation(builder, kBallot, {builder.getInt32(0), word});
    Value* ticket =
        builder.CreateMul(builder.CreateAnd(steps_.next(builder), 1), builder.getInt32(threads_));
    builder.CreateStore(word, cell(builder, ticket, threadInBlock(builder)));
    return ticket;
  }

  Value* read(CallInst& call) const {
    IRBuilder<> builder(&call);
    Value* thread = call.getArgOperand(1);
    Value* word = builder.CreateLoad(call.getType(), cell(builder, call.getArgOperand(0),
                                                          builder.CreateAnd(thread, threads_ - 1)));
    return builder.CreateSelect(builder.CreateICmpULT(thread, threadsInBlock(builder)), word,
                                builder.getInt32(0));
  }

 private:
  Value* cell(IRBuilderBase& builder, Value* ticket, Value* thread) const {
    return builder.CreateInBoundsGEP(builder.getInt32Ty(), cells_,
                                     builder.CreateNSWAdd(ticket, thread));
  }

  unsigned threads_;
  GlobalVariable* cells_;
  StepCounter steps_;
};

// Zero if the kernel has no wide groups.
unsigned widestGroupOf(Function& kernel) {
  unsigned widest = 0;
  for (CallInst* call : allOf<CallInst>(kernel)) {
    if (!isPublish(call)) continue;
    const auto* threads = dyn_cast<ConstantInt>(call->getArgOperand(2));
    widest = std::max<unsigned>(widest, threads ? threads->getZExtValue() : kMaxBlockThreads);
  }
  return widest;
}

void widenLockstep(Function& kernel) {
  for (CallInst* call : allOf<CallInst>(kernel)) {
    if (!isLockstepBarrier(call)) continue;
    IRBuilder<> builder(call);
    emitPublish(builder, kPublish, builder.getInt32(0), kWaveSize);
    call->eraseFromParent();
  }
}

// Lanes that the source has left go on walking with their wave, so no operation may wait for them.
void dropMasks(Function& kernel) {
  for (CallInst* call : allOf<CallInst>(kernel)) {
    if (!isWarpOperation(call)) continue;
    IRBuilder<> builder(call);
    auto* maskless = cast<CallInst>(builder.Insert(call->clone()));
    maskless->setArgOperand(0, builder.getInt32(0));
    replaceAndErase(
        call, calleeNameOf(call) == kBallot ? votesWithinMask(builder, *call, maskless) : maskless);
  }
}

bool groupsMayWaitForEachOther(Function& kernel) {
  const auto isCalleeThatWaits = [&](Function* function) {
    return function != &kernel && hasWaits(*function);
  };
  return (sharesIntervalWithWait(kernel, isPublish) &&
          mayWaitForOwnBlock(kernel, /*isOneRow=*/false)) ||
         hasPairedBarriers(kernel) || any_of(functionsReachedFrom(kernel), isCalleeThatWaits);
}

bool takesLock(Function& kernel) {
  return any_of(waitsOf(kernel), [](const Wait& wait) {
    return any_of(wait.polls, [](const Instruction* poll) { return changesMemory(*poll); });
  });
}

// CUDA's tiles meet across the arms of a branch, which walking together would run one by one.
bool tilesMeetAcrossBranches(Function& kernel, unsigned threads) {
  const auto isOtherSize = [&](CallInst* call) {
    return isPublish(call) && call->getArgOperand(2) != IRBuilder<>(call).getInt32(threads);
  };
  return !hasWavesOf64(&kernel) && hasPairedBarriers(kernel, isPublish) &&
         none_of(allOf<CallInst>(kernel), isOtherSize);
}

void walkTogether(Function& kernel, WideGroup& group) {
  const auto replaced =
      hasWavesOf64(&kernel) ? shuffleWithinHalves(kernel) : std::vector<CallInst*>();
  linearise(kernel, group);
  for (CallInst* publish : replaced) skipForWholeWaves(*publish);
}

void lower(Function& kernel, WideGroup& group) {
  std::optional<Cells> cells;
  const std::vector<CallInst*> calls = allOf<CallInst>(kernel);
  for (CallInst* call : calls) {
    if (!isPublish(call)) continue;
    if (!call->use_empty()) {
      if (!cells) cells.emplace(kernel);
      call->replaceAllUsesWith(cells->write(*call));
    }
    group.meetBefore(call);
    call->eraseFromParent();
  }
  for (CallInst* call : allOf<CallInst>(kernel))
    if (cells && calleeNameOf(call) == kReadPublished) replaceAndErase(call, cells->read(*call));
  Analyses().run(kernel, "mem2reg,instsimplify,early-cse,adce");
}

void lowerWideGroups(Module& module) {
  if (any_of(kernelsOf(module), hasWavesOf64))
    inlineEverywhere(module, functionsThatReach(module, isLockstepBarrier));
  for (Function* kernel : kernelsOf(module)) {
    if (hasWavesOf64(kernel)) widenLockstep(*kernel);
    const unsigned threads = widestGroupOf(*kernel);
    if (threads == 0) continue;
    if (hasWavesOf64(kernel)) dropMasks(*kernel);
    Analyses().run(*kernel, "lower-switch");
    const bool meetsAcross = tilesMeetAcrossBranches(*kernel, threads);
    std::unique_ptr<WideGroup> group;
    if (meetsAcross || groupsMayWaitForEachOther(*kernel))
      group = std::make_unique<GroupsApart>(*kernel, threads, meetsAcross || takesLock(*kernel));
    else
      group = std::make_unique<GroupsTogether>(*kernel);
    if (!meetsAcross) walkTogether(*kernel, *group);
    lower(*kernel, *group);
  }
}

const RegisterPass kPass("chip-lower-wide-groups", lowerWideGroups);

}  // namespace
}  // namespace chip::passes
