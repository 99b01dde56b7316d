// SIMD execution runs one side of a branch to its end before the other, so `_sync` calls in two
// sides cannot meet, and a lane that spins stops the lane that it waits for. Such a kernel becomes
// a state machine. Each lane runs to its next stop, and the warp then resumes the lanes at the
// earliest stop that is ready. While none is blocked, that is the order of SIMD execution.
//
//   if (odd) a = shuffle(x);        for (;;) {
//   else     b = shuffle(y);          if (resumes) switch (stop) {
//                                       case 0: if (odd) stop = 1, offer = x;
//                             =>                else     stop = 2, offer = y; break;
//                                       case 1: a = result; ...
//                                       case 2: b = result; ... }
//                                     resumes = (chosen by ballots);
//                                     result = shuffle(offer); }
#include "transforms/schedule_lanes.h"

#include <llvm/Analysis/LoopInfo.h>

#include "analysis/block_order.h"
#include "analysis/meetings.h"
#include "analysis/releases.h"
#include "common/analyses.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/reducible.h"
#include "transforms/resume.h"

namespace chip::passes {
namespace {

// What a lane is doing at a stop. The bits above these hold the stop's place in the mirrored order.
enum Trait : unsigned {
  kShuffles = 1,
  kVotes = 2,
  kSyncs = 4,
  kOperation = kShuffles | kVotes | kSyncs,
  kYields = 8,
  kAtBarrier = 16,
  kFinished = 32,
  // The lanes that could still come here in this iteration, for which the stop waits: those that
  // have yielded, and those that are blocked at another stop.
  kAwaitsYielded = 64,
  kAwaitsBlocked = 128,
  kAwaits = kAwaitsYielded | kAwaitsBlocked,
};
constexpr unsigned kTraitBits = 8;

struct Stop {
  BasicBlock* block;         // leads only to `resume`
  BasicBlock* resume;        // starts with the instruction
  Instruction* instruction;  // null on a back edge
  unsigned traits;
};

// Without a mask, an operation is for the lanes that SIMD execution brings to it. The barriers that
// lockstep implies must not keep a lane from the call that a blocked lane is waiting to meet.
unsigned traitsOf(const CallInst& call, bool precedesRelease) {
  if (isBarrier(&call)) return kAtBarrier;
  if (isYield(&call)) return kYields;
  if (!isWarpOperation(&call)) return 0;
  const StringRef kind = meetingKindOf(call);
  const unsigned operation = kind == kShuffle ? kShuffles : kind == kBallot ? kVotes : kSyncs;
  if (!isMaskless(&call) || precedesRelease) return operation;
  return operation | (operation == kSyncs ? kAwaitsYielded : kAwaits);
}

// A loop with a stop also stops on its back edge. That keeps lanes in the same iteration, and
// leaves no loop for the dispatcher to enter in the middle.
std::vector<Stop> splitAtStops(Function& kernel) {
  const DenseSet<const Instruction*> beforeReleases = operationsBeforeReleases(kernel);
  makeReducible(kernel);
  Analyses().run(kernel, "loop-simplify");
  DominatorTree dominators(kernel);
  LoopInfo loops(dominators);
  std::vector<Stop> stops;
  MapVector<Loop*, unsigned> loopTraits;
  for (CallInst* call : allOf<CallInst>(kernel)) {
    const unsigned traits = traitsOf(*call, beforeReleases.contains(call));
    if (!traits) continue;
    BasicBlock* block = call->getParent();
    stops.push_back({block, SplitBlock(block, call, &dominators, &loops), call, traits});
    for (Loop* loop = loops.getLoopFor(block); loop; loop = loop->getParentLoop())
      loopTraits[loop] |= traits & kAwaits;
  }
  for (const auto& [loop, traits] : loopTraits) {
    BasicBlock* block =
        SplitBlockPredecessors(loop->getHeader(), loop->getLoopLatch(), "", &dominators, &loops);
    stops.push_back(
        {block, SplitBlock(block, block->getTerminator(), &dominators, &loops), nullptr, traits});
  }
  return stops;
}

class Scheduler {
 public:
  explicit Scheduler(Function& kernel) : kernel_(kernel), builder_(kernel.getContext()) {}

  void run(size_t mostCopies) {
    stops_ = splitAtStops(kernel_);
    // What the entry block computes needs no spill.
    BasicBlock& entry = kernel_.front();
    BasicBlock* start = entry.splitBasicBlock(entry.getTerminator());
    if (!stops_.empty() && stops_.front().block == &entry) stops_.front().block = start;
    const auto order = numberBlocks(kernel_, false), mirrored = numberBlocks(kernel_, true);
    sort(stops_,
         [&](const Stop& a, const Stop& b) { return order.at(a.block) < order.at(b.block); });
    for (Stop& stop : stops_) {
      allTraits_ |= stop.traits;
      stop.traits |= mirrored.at(stop.block) << kTraitBits;
    }
    stopped_ = newBlock("stopped");
    for (Instruction* end : allOf(kernel_))
      if (isa<ReturnInst, UnreachableInst>(end)) finishAt(*end);
    for (const auto& [index, stop] : enumerate(stops_)) recordStop(stop, index + 1);
    const LiveRanges ranges = liveRangesOf(kernel_);
    emitLoops(start);
    keepAcrossCuts(kernel_, ranges, mostCopies / (stops_.size() + 1));
    Analyses().run(kernel_, "mem2reg,instsimplify,dce");
  }

 private:
  BasicBlock* newBlock(StringRef name) {
    return BasicBlock::Create(kernel_.getContext(), name, &kernel_);
  }

  AllocaInst* variable(Constant* first) {
    AllocaInst* local = entryAlloca(kernel_, first->getType());
    builderAtStart(kernel_).CreateStore(first, local);
    return local;
  }

  Value* get(AllocaInst* local) { return builder_.CreateLoad(local->getAllocatedType(), local); }
  void set(AllocaInst* local, Value* value) { builder_.CreateStore(value, local); }
  Value* butNot(Value* a, Value* b) { return builder_.CreateAnd(a, builder_.CreateNot(b)); }
  Value* has(Value* traits, unsigned trait) {
    return builder_.CreateIsNotNull(builder_.CreateAnd(traits, trait));
  }

  Value* ballot(Value* flag) {
    return callWarpOperation(builder_, kBallot,
                             {wholeWarp_, builder_.CreateZExt(flag, builder_.getInt32Ty())});
  }
  Value* any(Value* flag) { return builder_.CreateIsNotNull(ballot(flag)); }
  Value* shuffle(Value* value, Value* lane) {
    return callWarpOperation(builder_, kShuffle, {wholeWarp_, value, lane});
  }

  void finishAt(Instruction& end) {
    builder_.SetInsertPoint(&end);
    set(traits_, builder_.getInt32(kFinished));
    ReplaceInstWithInst(&end, BranchInst::Create(stopped_));
  }

  void recordStop(const Stop& stop, unsigned number) {
    builder_.SetInsertPoint(stop.block->getTerminator());
    Instruction* call = stop.instruction;
    set(stop_, builder_.getInt32(number));
    set(traits_, builder_.getInt32(stop.traits));
    set(mask_, stop.traits & kOperation ? call->getOperand(0) : builder_.getInt32(0));
    if (stop.traits & (kShuffles | kVotes)) set(offer_, call->getOperand(1));
    if (stop.traits & kShuffles) {
      Value* source = call->getOperand(2);
      if (calleeNameOf(call) == kShuffleBy)
        source = builder_.CreateAdd(source, callWarpOperation(builder_, kLaneId, {}));
      set(source_, builder_.CreateAnd(source, kWarpSize - 1));
    }
    if (!call) return;
    builder_.SetInsertPoint(call);
    replaceAndErase(call, call->use_empty() ? nullptr : get(result_));
  }

  // The inner loop runs the warp until all its lanes have finished or reached a block barrier.
  void emitLoops(BasicBlock* start) {
    BasicBlock *outer = newBlock("interval"), *inner = newBlock("step");
    BasicBlock *dispatch = newBlock("dispatch"), *choose = newBlock("choose");
    BasicBlock *idle = newBlock("idle"), *end = newBlock("end");
    kernel_.front().getTerminator()->setSuccessor(0, outer);
    BranchInst::Create(inner, outer);
    builder_.SetInsertPoint(inner);
    builder_.CreateCondBr(get(resumes_), dispatch, stopped_);
    builder_.SetInsertPoint(dispatch);
    SwitchInst* cases = builder_.CreateSwitch(get(stop_), start);
    for (const auto& [index, stop] : enumerate(stops_)) {
      cases->addCase(builder_.getInt32(index + 1), stop.resume);
      stop.block->getTerminator()->setSuccessor(0, stopped_);
    }

    builder_.SetInsertPoint(stopped_);
    Value* isBusy = builder_.CreateNot(has(get(traits_), kAtBarrier | kFinished));
    builder_.CreateCondBr(any(isBusy), choose, idle);
    builder_.SetInsertPoint(choose);
    nextStep_ = newBlock("next");
    chooseLanes(isBusy);
    doOperation();
    builder_.CreateBr(nextStep_);
    BranchInst::Create(inner, nextStep_);

    builder_.SetInsertPoint(idle);
    if (allTraits_ & kAtBarrier) {
      BasicBlock* barrier = newBlock("barrier");
      set(resumes_, has(get(traits_), kAtBarrier));
      builder_.CreateCondBr(any(get(resumes_)), barrier, end);
      builder_.SetInsertPoint(barrier);
      emitBarrier(builder_);
    }
    builder_.CreateBr(allTraits_ & kAtBarrier ? outer : end);
    ReturnInst::Create(kernel_.getContext(), end);
  }

  // The lanes that yielded go on when nothing else can, after other warps have had a turn.
  void wakeIf(Value* wakes) {
    BasicBlock *yield = newBlock("yield"), *after = newBlock("awake");
    builder_.CreateCondBr(wakes, yield, after);
    builder_.SetInsertPoint(yield);
    emitYield(builder_);
    set(traits_, builder_.CreateAnd(get(traits_), ~unsigned{kYields}));
    set(isBlocked_, builder_.getFalse());
    set(resumes_, builder_.getFalse());
    builder_.CreateBr(nextStep_);
    builder_.SetInsertPoint(after);
  }

  // The first of the candidates at the earliest stop: a minimum, bit by bit.
  Value* leaderAmong(Value* isCandidate) {
    for (unsigned bit = bit_floor(stops_.size()); bit != 0; bit /= 2) {
      Value* isEarly = butNot(isCandidate, has(get(stop_), bit));
      isCandidate = builder_.CreateSelect(any(isEarly), isEarly, isCandidate);
    }
    Value* lanes = ballot(isCandidate);
    return callSpirv(builder_, "ocl_ctz", lanes->getType(), lanes);
  }

  // Tries one stop. If every lane is blocked, their masks name lanes that will never come, and the
  // earliest goes on without them.
  void chooseLanes(Value* isBusy) {
    const auto isAwake = [&] { return butNot(isBusy, has(get(traits_), kYields)); };
    Value* isForced = builder_.CreateNot(any(butNot(isAwake(), get(isBlocked_))));
    if (allTraits_ & kYields) wakeIf(builder_.CreateAnd(isForced, any(has(get(traits_), kYields))));
    Value* leader = leaderAmong(butNot(isAwake(), butNot(get(isBlocked_), isForced)));
    Value *stop = get(stop_), *traits = get(traits_), *mask = get(mask_);
    Value *itsStop = shuffle(stop, leader), *itsTraits = shuffle(traits, leader);

    // Masks that lie within the lanes at this stop, such as those of tiles, are served at once.
    Value* isHere = builder_.CreateAnd(isAwake(), builder_.CreateICmpEQ(stop, itsStop));
    Value* named = builder_.CreateAnd(mask, ballot(builder_.CreateNot(has(traits, kFinished))));
    Value* needsOthers =
        any(builder_.CreateAnd(isHere, builder_.CreateIsNotNull(butNot(named, ballot(isHere)))));
    Value* isPartner = builder_.CreateAnd(has(builder_.CreateAnd(traits, itsTraits), kOperation),
                                          builder_.CreateICmpEQ(mask, shuffle(mask, leader)));
    Value* isInGroup = builder_.CreateSelect(needsOthers, isPartner, isHere);
    Value* lacksPartner =
        builder_.CreateAnd(isInGroup, builder_.CreateIsNotNull(butNot(named, ballot(isInGroup))));

    Value* isAwaited = builder_.CreateAnd(
        {isBusy, builder_.CreateICmpULT(stop, itsStop),
         builder_.CreateICmpULT(builder_.CreateLShr(traits, kTraitBits),
                                builder_.CreateLShr(itsTraits, kTraitBits)),
         builder_.CreateSelect(has(traits, kYields), has(itsTraits, kAwaitsYielded),
                               has(itsTraits, kAwaitsBlocked))});
    Value* mustWait = butNot(any(builder_.CreateOr(lacksPartner, isAwaited)), isForced);
    set(resumes_, butNot(isInGroup, mustWait));
    set(isBlocked_, builder_.CreateAnd(mustWait, builder_.CreateOr(get(isBlocked_), isInGroup)));
  }

  // A lane that takes no part contributes zero, as on AMD's hardware.
  void doOperation() {
    Value* offer = builder_.CreateSelect(get(resumes_), get(offer_), builder_.getInt32(0));
    if (allTraits_ & kSyncs) callWarpOperation(builder_, kSyncWarp, wholeWarp_);
    if (allTraits_ & kShuffles) set(result_, shuffle(offer, get(source_)));
    if (!(allTraits_ & kVotes)) return;
    Value* votes = ballot(builder_.CreateIsNotNull(offer));
    votes = builder_.CreateSelect(builder_.CreateIsNull(get(mask_)), votes,
                                  builder_.CreateAnd(votes, get(mask_)));
    set(result_, builder_.CreateSelect(has(get(traits_), kVotes), votes, get(result_)));
  }

  Function& kernel_;
  IRBuilder<> builder_;
  std::vector<Stop> stops_;
  unsigned allTraits_ = 0;
  BasicBlock* stopped_ = nullptr;
  BasicBlock* nextStep_ = nullptr;
  Value* wholeWarp_ = builder_.getInt32(~0u);

  // A lane's state. Stops are numbered from one, in program order.
  AllocaInst* stop_ = variable(builder_.getInt32(0));
  AllocaInst* traits_ = variable(builder_.getInt32(0));
  AllocaInst* resumes_ = variable(builder_.getTrue());
  AllocaInst* isBlocked_ = variable(builder_.getFalse());  // tried since any lane last resumed
  // The operands and result of its warp operation.
  AllocaInst* mask_ = variable(builder_.getInt32(0));
  AllocaInst* offer_ = variable(builder_.getInt32(0));
  AllocaInst* source_ = variable(builder_.getInt32(0));
  AllocaInst* result_ = variable(builder_.getInt32(0));
};

void scheduleLanesWhereNeeded(Module& module, const Job& job) {
  for (Function* kernel : kernelsOf(module)) {
    const WarpShape shape = warpShapeOf(*kernel, job);
    if (!meetingsOf(*kernel, shape).empty() || mayWaitForOwnWarp(*kernel, shape))
      scheduleLanes(*kernel);
  }
}

const RegisterPass kPass("chip-schedule-lanes", scheduleLanesWhereNeeded);

}  // namespace

void scheduleLanes(Function& kernel, size_t mostCopies) {
  EliminateUnreachableBlocks(kernel);
  Scheduler(kernel).run(mostCopies);
  kernel.addFnAttr(kScheduledAttribute);
}

}  // namespace chip::passes
