// Runs the gangs one after another. Each runs to its next barrier or yield, keeps what it will
// need, and carries on in a later round. So, as on a GPU, a gang that has returned counts as
// arrived.
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

// A gang's place is its kind of stop in the low bits, under the stop's number.
enum Place : unsigned {
  kFinished = 0,
  kAtBarrier = 1,
  kYielded = 2,
  kKinds = 4,
  kAtStart = kYielded
};

// What is the same for all gangs is then made once, and need not be kept for each.
void hoistInvariants(Function& kernel, Instruction* before) {
  const auto isInvariant = [&](Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    return !instruction || instruction->getParent() == before->getParent();
  };
  for (BasicBlock* block : ReversePostOrderTraversal(&kernel)) {
    for (Instruction& instruction : make_early_inc_range(*block)) {
      const bool cannotFail = isSafeToSpeculativelyExecute(&instruction) ||
                              (instruction.isIntDivRem() && block == before->getSuccessor(0));
      if (block != before->getParent() && cannotFail && !instruction.mayReadFromMemory() &&
          all_of(instruction.operands(), isInvariant))
        instruction.moveBefore(before);
    }
  }
}

// A cell for each gang.
class Cells {
 public:
  Cells(Function& kernel, Type* type, const Gang& gang, Value* gangIndex)
      : type_(type), gangIndex_(gangIndex) {
    Type* byte = Type::getInt8Ty(type->getContext());
    kept_ = type->isIntOrIntVectorTy(1) ? type->getWithNewType(byte) : type;
    bytes_ = kernel.getDataLayout().getTypeAllocSize(kept_);
    alignment_ = Align(std::min<uint64_t>(bytes_, 64));
    all_ = entryAlloca(kernel, ArrayType::get(byte, bytes_ * gang.resident));
    all_->setAlignment(alignment_);
  }

  void store(IRBuilderBase& builder, Value* value) const {
    builder.CreateAlignedStore(builder.CreateSExt(value, kept_), own(builder), alignment_);
  }

  Value* load(IRBuilderBase& builder) const {
    Value* value = builder.CreateAlignedLoad(kept_, own(builder), alignment_);
    return kept_ == type_ ? value : builder.CreateIsNeg(value);
  }

 private:
  Value* own(IRBuilderBase& builder) const {
    return builder.CreateInBoundsPtrAdd(
        all_, builder.CreateMul(builder.CreateZExt(gangIndex_, builder.getInt64Ty()),
                                builder.getInt64(bytes_)));
  }

  Type* type_;
  Type* kept_;
  Value* gangIndex_;
  uint64_t bytes_;
  Align alignment_;
  AllocaInst* all_;
};

// A use that its value no longer dominates is on the other side of a stop.
void keepAcrossStops(Function& kernel, const Gang& gang, Value* gangIndex) {
  const DominatorTree dominators(kernel);
  for (Instruction* value : allOf(kernel)) {
    SmallVector<Use*> later;
    for (Use& use : value->uses())
      if (!dominators.dominates(value, use)) later.push_back(&use);
    if (later.empty()) continue;
    const Cells cells(kernel, value->getType(), gang, gangIndex);
    IRBuilder<> builder(&**value->getInsertionPointAfterDef());
    cells.store(builder, value);
    for (Use* use : later) {
      auto* phi = dyn_cast<PHINode>(use->getUser());
      builder.SetInsertPoint(phi ? phi->getIncomingBlock(*use)->getTerminator()
                                 : cast<Instruction>(use->getUser()));
      use->set(cells.load(builder));
    }
  }
}

// Where a gang leaves off, and the place from which it will carry on.
struct Stop {
  BasicBlock* block;
  BasicBlock* next;  // null at a return
  Place kind;
};

std::vector<Stop> cutAtStops(Function& kernel) {
  std::vector<Stop> stops;
  for (Instruction* instruction : allOf(kernel)) {
    BasicBlock* block = instruction->getParent();
    if (isa<ReturnInst, UnreachableInst>(instruction)) {
      stops.push_back({block, nullptr, kFinished});
    } else if (isBarrier(instruction) || calleeNameOf(instruction) == kYield) {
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
  Scheduler(Function& kernel, const Gang& gang, std::vector<Stop> stops)
      : kernel_(kernel), gang_(gang), stops_(std::move(stops)), builder_(kernel.getContext()) {}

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
    Value* place = runGang(start, index, lastKinds);
    Value* kinds = builder_.CreateOr(earlierKinds, builder_.CreateAnd(place, kKinds - 1));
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

  bool has(Place kind) const {
    return any_of(stops_, [&](const Stop& stop) { return stop.kind == kind; });
  }

  Value* isOfKind(Value* kinds, Place kind) {
    return builder_.CreateIsNotNull(builder_.CreateAnd(kinds, kind));
  }

  PHINode* phi(Value* first, BasicBlock* from) {
    PHINode* node = builder_.CreatePHI(first->getType(), 2);
    node->addIncoming(first, from);
    return node;
  }

  // From its place to its next, which this gives. `lastKinds` are those of all gangs' places after
  // the last round, and zero in the first.
  Value* runGang(BasicBlock* start, Value* index, Value* lastKinds) {
    std::optional<Cells> places;
    Value* from = builder_.getInt32(kAtStart);
    if (has(kAtBarrier) || has(kYielded)) {
      places.emplace(kernel_, builder_.getInt32Ty(), gang_, index);
      from = builder_.CreateSelect(builder_.CreateIsNull(lastKinds), from, places->load(builder_));
    }
    Value* choice = from;
    if (has(kAtBarrier) && has(kYielded)) {
      Value* isHeld = builder_.CreateAnd(isOfKind(from, kAtBarrier), isOfKind(lastKinds, kYielded));
      choice = builder_.CreateSelect(isHeld, builder_.getInt32(kFinished), from);
    }
    SwitchInst* dispatch = builder_.CreateSwitch(choice, stopped_);
    dispatch->addCase(builder_.getInt32(kAtStart), start);

    builder_.SetInsertPoint(stopped_);
    PHINode* place = phi(places ? from : builder_.getInt32(kFinished), resume_);
    for (const Stop& stop : stops_) {
      ConstantInt* number =
          builder_.getInt32(stop.next ? dispatch->getNumCases() * kKinds + stop.kind : kFinished);
      if (stop.next) dispatch->addCase(number, stop.next);
      ReplaceInstWithInst(stop.block->getTerminator(), BranchInst::Create(stopped_));
      place->addIncoming(number, stop.block);
    }
    if (places) places->store(builder_, place);
    return place;
  }

  Function& kernel_;
  const Gang& gang_;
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
  Value* index = Scheduler(kernel, gang, cutAtStops(kernel)).run(entry, start, count);
  replaceAndErase(callTo(kernel, kGangIndex), index);
  keepAcrossStops(kernel, gang, index);
  Analyses().run(kernel, "lower-switch,fix-irreducible");
}

void loopOverGangs(Module& module) {
  for (Function* kernel : kernelsOf(module)) schedule(*kernel, gangOf(*kernel));
}

const RegisterPass kPass("chip-loop-over-gangs", loopOverGangs);

}  // namespace
}  // namespace chip::passes
