// Runs the gangs one after another. Each runs to its next barrier or yield, spills its live values,
// and resumes in a later round. So, as on a GPU, a gang that has returned counts as arrived.
//
//   a(); barrier(); b();   =>   do for (gang : gangs) switch (state[gang]) {
//                                 case start: a(); state[gang] = 1; break;
//                                 case 1:     b(); state[gang] = finished;
//                               } while (any gang is not finished);
#include <llvm/Analysis/ValueTracking.h>

#include "analysis/waits.h"
#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"
#include "transforms/reducible.h"
#include "transforms/resume.h"

namespace chip::passes {
namespace {

// Resume state: (stop index << 2) | stop kind.
enum StopKind : unsigned {
  kFinished = 0,
  kAtBarrier = 1,
  kYielded = 2,
  kKinds = 4,
  kAtStart = kYielded
};

// A value that is the same for all gangs is then computed once, and needs no spill slot.
void hoistInvariants(Function& kernel, Instruction* before) {
  const auto isInvariant = [&](Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    return !instruction || instruction->getParent() == before->getParent();
  };
  for (BasicBlock* block : ReversePostOrderTraversal(&kernel)) {
    for (Instruction& instruction : make_early_inc_range(*block)) {
      const bool cannotFail = isHarmless(instruction) ||
                              (instruction.isIntDivRem() && block == before->getSuccessor(0));
      if (block != before->getParent() && cannotFail && all_of(instruction.operands(), isInvariant))
        instruction.moveBefore(before);
    }
  }
}

// Each resident gang's spill slots lie together, so that one register addresses them all.
class Frames {
 public:
  Frames(Function& kernel, const Gang& gang) : kernel_(kernel), gang_(gang) {}

  // Finds the frame of the gang that runs from here on.
  void enter(IRBuilderBase& builder, Value* gangIndex) {
    all_ = entryAlloca(kernel_, builder.getInt8Ty());
    offset_ = builder.Insert(BinaryOperator::CreateMul(
        builder.CreateZExt(gangIndex, builder.getInt64Ty()), builder.getInt64(0)));
    own_ = builder.CreateInBoundsPtrAdd(all_, offset_);
  }

  SpillSlot newSlot(Type* type) {
    Type* kept = type->isIntOrIntVectorTy(1) ? type->getWithNewBitWidth(8) : type;
    const uint64_t bytes = kernel_.getDataLayout().getTypeAllocSize(kept);
    const Align alignment(std::min(bytes, kCacheLine));
    const uint64_t start = alignTo(bytes_, alignment);
    bytes_ = start + bytes;
    const auto address = [own = own_, start](IRBuilderBase& builder) {
      return builder.CreateInBoundsPtrAdd(own, builder.getInt64(start));
    };
    return {[=](IRBuilderBase& builder, Value* value) {
              builder.CreateAlignedStore(builder.CreateSExt(value, kept), address(builder),
                                         alignment);
            },
            [=](IRBuilderBase& builder) {
              Value* value = builder.CreateAlignedLoad(kept, address(builder), alignment);
              return kept == type ? value : builder.CreateIsNeg(value);
            }};
  }

  // After the last slot. An odd number of cache lines keeps the frames in different sets.
  void allocate() {
    if (!all_) return;
    const uint64_t frameBytes = (divideCeil(bytes_, kCacheLine) | 1) * kCacheLine;
    offset_->setOperand(1, ConstantInt::get(offset_->getType(), frameBytes));
    all_->setAllocatedType(ArrayType::get(all_->getAllocatedType(), frameBytes * gang_.resident));
    all_->setAlignment(Align(kCacheLine));
    all_->setMetadata(kSpillsMetadata, MDNode::get(kernel_.getContext(), {}));
  }

 private:
  static constexpr uint64_t kCacheLine = 64;

  Function& kernel_;
  const Gang& gang_;
  AllocaInst* all_ = nullptr;
  Instruction* offset_ = nullptr;
  Value* own_ = nullptr;
  uint64_t bytes_ = 0;
};

// Where a gang stops, and where it will resume.
struct Stop {
  BasicBlock* block;
  BasicBlock* next;  // null at a return
  StopKind kind;
};

std::vector<Stop> cutAtStops(Function& kernel) {
  std::vector<Stop> stops;
  for (Instruction* instruction : allOf(kernel)) {
    BasicBlock* block = instruction->getParent();
    if (isa<ReturnInst, UnreachableInst>(instruction)) {
      stops.push_back({block, nullptr, kFinished});
    } else if (isBarrier(instruction) || isYield(instruction)) {
      stops.push_back({block, block->splitBasicBlock(instruction),
                       isBarrier(instruction) ? kAtBarrier : kYielded});
      instruction->eraseFromParent();
    }
  }
  return stops;
}

CallInst* callTo(Function& kernel, StringRef name) {
  return callsTo(*kernel.getParent(), name).front();
}

// The two loops: over rounds, and in each over the gangs.
class Scheduler {
 public:
  Scheduler(Function& kernel, Frames& frames, std::vector<Stop> stops)
      : kernel_(kernel), frames_(frames), stops_(std::move(stops)), builder_(kernel.getContext()) {}

  // Gives the gang's number.
  Value* run(BasicBlock* entry, BasicBlock* start, Value* count) {
    entry->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(entry);
    // Always true. PoCL adds barriers of its own to loops, unless it thinks that they diverge.
    builder_.CreateCondBr(builder_.CreateIsNull(emitIndex(builder_, "LocalInvocationId", 0)),
                          round_, end_);

    builder_.SetInsertPoint(round_);
    PHINode* lastKinds = phi(builder_.getInt32(0), entry);
    builder_.CreateBr(resume_);

    builder_.SetInsertPoint(resume_);
    PHINode* index = phi(builder_.getInt32(0), round_);
    PHINode* earlierKinds = phi(builder_.getInt32(0), round_);
    Value* state = runGang(start, index, lastKinds);
    Value* kinds = builder_.CreateOr(earlierKinds, builder_.CreateAnd(state, kKinds - 1));
    Value* nextIndex = builder_.CreateNUWAdd(index, builder_.getInt32(1));
    earlierKinds->addIncoming(kinds, stopped_);
    index->addIncoming(nextIndex, stopped_);
    builder_.CreateCondBr(builder_.CreateICmpULT(nextIndex, count), resume_, roundEnd_);

    builder_.SetInsertPoint(roundEnd_);
    lastKinds->addIncoming(kinds, roundEnd_);
    builder_.CreateCondBr(builder_.CreateIsNull(kinds), end_, round_);
    builder_.SetInsertPoint(end_);
    builder_.CreateRetVoid();
    return index;
  }

 private:
  BasicBlock* newBlock() const { return BasicBlock::Create(kernel_.getContext(), "", &kernel_); }

  bool has(StopKind kind) const {
    return any_of(stops_, [&](const Stop& stop) { return stop.kind == kind; });
  }

  Value* isOfKind(Value* kinds, StopKind kind) {
    return builder_.CreateIsNotNull(builder_.CreateAnd(kinds, kind));
  }

  PHINode* phi(Value* first, BasicBlock* from) {
    PHINode* node = builder_.CreatePHI(first->getType(), 2);
    node->addIncoming(first, from);
    return node;
  }

  // Runs a gang to its next stop, and gives its new resume state. `lastKinds` is the union of the
  // kinds of stop that the gangs reached in the last round, and zero in the first.
  Value* runGang(BasicBlock* start, Value* index, Value* lastKinds) {
    std::optional<SpillSlot> states;
    Value* from = builder_.getInt32(kAtStart);
    if (has(kAtBarrier) || has(kYielded)) {
      frames_.enter(builder_, index);
      states = frames_.newSlot(builder_.getInt32Ty());
      from = builder_.CreateSelect(builder_.CreateIsNull(lastKinds), from, states->load(builder_));
    }
    Value* choice = from;
    if (has(kAtBarrier) && has(kYielded)) {
      Value* isHeld = builder_.CreateAnd(isOfKind(from, kAtBarrier), isOfKind(lastKinds, kYielded));
      choice = builder_.CreateSelect(isHeld, builder_.getInt32(kFinished), from);
    }
    SwitchInst* dispatch = builder_.CreateSwitch(choice, stopped_);
    dispatch->addCase(builder_.getInt32(kAtStart), start);

    builder_.SetInsertPoint(stopped_);
    PHINode* state = phi(states ? from : builder_.getInt32(kFinished), resume_);
    for (const Stop& stop : stops_) {
      ConstantInt* number =
          builder_.getInt32(stop.next ? dispatch->getNumCases() * kKinds + stop.kind : kFinished);
      if (stop.next) dispatch->addCase(number, stop.next);
      ReplaceInstWithInst(stop.block->getTerminator(), BranchInst::Create(stopped_));
      state->addIncoming(number, stop.block);
    }
    if (states) states->store(builder_, state);
    return state;
  }

  Function& kernel_;
  Frames& frames_;
  std::vector<Stop> stops_;
  IRBuilder<> builder_;
  BasicBlock* round_ = newBlock();
  BasicBlock* resume_ = newBlock();
  BasicBlock* stopped_ = newBlock();
  BasicBlock* roundEnd_ = newBlock();
  BasicBlock* end_ = newBlock();
};

void schedule(Function& kernel, const Gang& gang) {
  CallInst* countMark = callTo(kernel, kGangCount);
  Value* count = countMark->getArgOperand(0);
  BasicBlock* entry = countMark->getParent();
  BasicBlock* start = entry->splitBasicBlock(countMark);
  countMark->eraseFromParent();
  hoistInvariants(kernel, entry->getTerminator());
  Frames frames(kernel, gang);
  Value* index = Scheduler(kernel, frames, cutAtStops(kernel)).run(entry, start, count);
  replaceAndErase(callTo(kernel, kGangIndex), index);
  spillAcrossCuts(kernel, [&](Type* type) { return frames.newSlot(type); });
  frames.allocate();
  makeReducible(kernel);
}

void loopOverGangs(Module& module) {
  for (Function* kernel : kernelsOf(module)) schedule(*kernel, gangOf(*kernel));
}

const RegisterPass kPass("chip-loop-over-gangs", loopOverGangs);

}  // namespace
}  // namespace chip::passes
