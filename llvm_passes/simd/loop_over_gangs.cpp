// Runs the gangs one after another. Each runs to its next barrier, keeps what it will need, and
// carries on in the next round. So, as on a GPU, a gang that has returned counts as arrived.
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"
#include "simd/gang.h"

namespace chip::passes {
namespace {

constexpr unsigned kAtStart = 0;
constexpr unsigned kFinished = 1;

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

// A use that its value no longer dominates is on the other side of a barrier.
void keepAcrossBarriers(Function& kernel, const Gang& gang, Value* gangIndex) {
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
};

std::vector<Stop> cutAtStops(Function& kernel) {
  std::vector<Stop> stops;
  for (Instruction* instruction : allOf(kernel)) {
    BasicBlock* block = instruction->getParent();
    if (isa<ReturnInst, UnreachableInst>(instruction)) {
      stops.push_back({block, nullptr});
    } else if (isBarrier(instruction)) {
      stops.push_back({block, block->splitBasicBlock(instruction)});
      instruction->eraseFromParent();
    }
  }
  return stops;
}

CallInst* callTo(Function& kernel, StringRef name) {
  return callsTo(*kernel.getParent(), name).front();
}

}  // namespace

void loopOverGangs(Function& kernel, const Gang& gang) {
  CallInst* countMark = callTo(kernel, kGangCount);
  Value* count = countMark->getArgOperand(0);
  BasicBlock* entry = countMark->getParent();
  BasicBlock* start = entry->splitBasicBlock(countMark);
  countMark->eraseFromParent();
  hoistInvariants(kernel, entry->getTerminator());
  const std::vector<Stop> stops = cutAtStops(kernel);

  const auto newBlock = [&] { return BasicBlock::Create(kernel.getContext(), "", &kernel); };
  BasicBlock *round = newBlock(), *resume = newBlock(), *stopped = newBlock(),
             *roundEnd = newBlock(), *end = newBlock();
  // Always true. PoCL adds barriers of its own to loops, unless it thinks that they diverge.
  entry->getTerminator()->eraseFromParent();
  IRBuilder<> builder(entry);
  builder.CreateCondBr(builder.CreateIsNull(emitIndex(builder, "LocalInvocationId", 0)), round,
                       end);
  const auto phi = [&](Value* first, BasicBlock* from) {
    PHINode* node = builder.CreatePHI(first->getType(), 2);
    node->addIncoming(first, from);
    return node;
  };

  builder.SetInsertPoint(round);
  PHINode* isFirstRound = phi(builder.getTrue(), entry);
  isFirstRound->addIncoming(builder.getFalse(), roundEnd);
  builder.CreateBr(resume);

  builder.SetInsertPoint(resume);
  PHINode* index = phi(builder.getInt32(0), round);
  PHINode* anyWaited = phi(builder.getFalse(), round);
  replaceAndErase(callTo(kernel, kGangIndex), index);
  const bool hasBarriers = any_of(stops, [](const Stop& stop) { return stop.next; });
  std::optional<Cells> places;
  if (hasBarriers) places.emplace(kernel, builder.getInt32Ty(), gang, index);
  Value* first = builder.getInt32(kAtStart);
  SwitchInst* dispatch = builder.CreateSwitch(
      places ? builder.CreateSelect(isFirstRound, first, places->load(builder)) : first, stopped);
  dispatch->addCase(builder.getInt32(kAtStart), start);

  builder.SetInsertPoint(stopped);
  PHINode* place = phi(builder.getInt32(kFinished), resume);
  for (const Stop& stop : stops) {
    ConstantInt* number =
        builder.getInt32(stop.next ? kFinished + dispatch->getNumCases() : kFinished);
    if (stop.next) dispatch->addCase(number, stop.next);
    ReplaceInstWithInst(stop.block->getTerminator(), BranchInst::Create(stopped));
    place->addIncoming(number, stop.block);
  }
  if (places) places->store(builder, place);
  Value* anyWaits =
      builder.CreateOr(anyWaited, builder.CreateICmpNE(place, builder.getInt32(kFinished)));
  Value* nextIndex = builder.CreateNUWAdd(index, builder.getInt32(1));
  anyWaited->addIncoming(anyWaits, stopped);
  index->addIncoming(nextIndex, stopped);
  builder.CreateCondBr(builder.CreateICmpULT(nextIndex, count), resume, roundEnd);

  builder.SetInsertPoint(roundEnd);
  builder.CreateCondBr(anyWaits, round, end);
  builder.SetInsertPoint(end);
  builder.CreateRetVoid();
  keepAcrossBarriers(kernel, gang, index);
  Analyses().run(kernel, "lower-switch,fix-irreducible");
}

}  // namespace chip::passes
