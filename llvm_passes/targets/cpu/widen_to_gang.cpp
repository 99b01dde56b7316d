// The vectoriser's main stage: turns one thread's code into a gang's. Uniform and linear values
// stay scalars, and varying ones become vectors. A divergent branch becomes a mask, and the gang
// enters a block, or repeats a loop, if any lane does.
//
//   %c = icmp ult i32 %lane, %n        %mask = icmp ult <16 x i32> <0, 1, ...>, splat(%n)
//   br i1 %c, %then, %join        =>   br i1 any(%mask), %then, %join
//   then: store float %x, ptr %at      then: call @llvm.masked.store(%xs, ptr %at, %mask)
#include <deque>

#include "common/built_ins.h"
#include "common/calls.h"
#include "common/job.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang_calls.h"
#include "targets/cpu/thread_rows.h"
#include "targets/cpu/widen_memory.h"
#include "transforms/ballot.h"

namespace chip::passes {
namespace {

// Splits each ballot into the vote, which is uniform, and an `and` with the member mask, which may
// vary.
void splitBallots(Function& function) {
  for (CallInst* ballot : allOf<CallInst>(function)) {
    if (calleeNameOf(ballot) != kBallot) continue;
    IRBuilder<> builder(ballot);
    Value* votes =
        callWarpOperation(builder, kBallot, {builder.getInt32(0), ballot->getArgOperand(1)});
    replaceAndErase(ballot, votesWithinMask(builder, *ballot, votes));
  }
}

GatherPolicy gatherPolicyFor(Function& function, const Shapes& shapes, const Gang& gang,
                             const Job& job) {
  constexpr unsigned kMostTestedVectors = 32;
  const auto mayGather = [&](Instruction& instruction) {
    const Value* address = getLoadStorePointerOperand(&instruction);
    if (!address) return false;
    const Shape shape = shapes.of(address);
    return !shape.isLinear ||
           std::abs(shape.stride) >
               kWidestSpacing * getLoadStoreType(&instruction)->getScalarSizeInBits() / 8;
  };
  const bool isSmall =
      count_if(instructions(function), mayGather) * gang.vectors() <= kMostTestedVectors;
  const bool vectorsFitRows = gang.fitsRows || job.target.blocks.widthFactor >= gang.vectorLanes();
  return {job.target.maskedAccesses, isSmall || vectorsFitRows, isSmall,
          isSmall && job.target.facts};
}

using GangFunctions = std::map<const Function*, GangFunction>;

class Widener {
 public:
  // The function's callers must already have wideners, which give its parameters' shapes.
  Widener(Function& function, GangFunctions& gangFunctions, const Job& job)
      : function_(function),
        gang_(gangOf(function)),
        gangFunctions_(gangFunctions),
        own_(isKernel(function) ? nullptr : &gangFunctions[&function]),
        dominators_(function),
        loops_(dominators_),
        shapes_(function, loops_, gang_, own_ ? own_->parameters() : ArrayRef<Shape>()),
        builder_(function.getContext()),
        lanes_(gang_, shapes_, builder_),
        progressions_(lanes_),
        gathers_(gatherPolicyFor(function, shapes_, gang_, job)),
        members_(membersIn(function, shapes_)),
        rows_(function, shapes_) {
    // Widening splits blocks, so everything that depends on the CFG is recorded first.
    for (BasicBlock* block : ReversePostOrderTraversal(&function))
      blocks_.push_back(describe(block));
    if (own_) own_->declare(function, lanes_);
    for (CallInst* call : allOf<CallInst>(function)) {
      if (Function* callee = definedCalleeOf(call); callee && runsGang(*callee))
        gangFunctions[callee].addCall(*call, shapes_);
    }
  }

  // The wideners of the function's callers must have run.
  void run() {
    entryMask_ = own_ ? own_->enter(function_, lanes_) : lanes_.of(builder_.getTrue());
    for (const Block& block : blocks_) widen(block);
    for (const Block& block : blocks_) connectPhis(block);
    for (const auto& [branch, mask] : takenMasks_) branchIfAny(*branch, mask);
    for (const auto& [scalar, value] : replacements_) replaceAndErase(scalar, value);
    for (Instruction* scalar : widened_)
      replaceAndErase(scalar, scalar->use_empty() ? nullptr : PoisonValue::get(scalar->getType()));
    if (own_) own_->adopt(function_, lanes_);
  }

 private:
  struct Block {
    BasicBlock* start;
    std::vector<Instruction*> instructions;
    BasicBlock* maskFrom = nullptr;  // a block with the same mask, unless `entry` narrows it
    BranchInst* entry = nullptr;     // the divergent branch into this block, or its loop's latch
    BranchInst* joined = nullptr;    // the divergent branch whose lanes reconverge here
    bool isHeader = false;
  };

  BranchInst* ifDivergent(BasicBlock* block) const {
    auto* branch = dyn_cast<BranchInst>(block->getTerminator());
    return branch && branch->isConditional() && !shapes_.of(branch->getCondition()).isUniform()
               ? branch
               : nullptr;
  }

  Block describe(BasicBlock* start) const {
    Block block{start, {}};
    append_range(block.instructions, make_pointer_range(*start));
    if (start->isEntryBlock()) return block;
    block.maskFrom = dominators_.getNode(start)->getIDom()->getBlock();
    block.joined = shapes_.divergentBranchTo(start);
    block.isHeader = loops_.isLoopHeader(start);
    if (block.isHeader)
      block.entry = ifDivergent(loops_.getLoopFor(start)->getLoopLatch());
    else if (!block.joined)
      block.entry = ifDivergent(block.maskFrom);
    else if (block.joined->getSuccessor(0) == start)
      block.maskFrom = loops_.getLoopFor(block.maskFrom)->getLoopPreheader();
    return block;
  }

  Vectors newPhis(BasicBlock* block, Type* scalar) const {
    return lanes_.each([&](unsigned) {
      return PHINode::Create(lanes_.vectorType(scalar), 2, "", block->begin());
    });
  }

  static void addIncoming(const Vectors& phis, const Vectors& values, BasicBlock* from) {
    for (auto [phi, value] : zip(phis, values)) cast<PHINode>(phi)->addIncoming(value, from);
  }

  Vectors maskOf(const Block& block) const {
    if (!block.maskFrom) return entryMask_;
    if (!block.entry) return masks_.at(block.maskFrom);
    return block.isHeader ? newPhis(block.start, Type::getInt1Ty(block.start->getContext()))
                          : takenMasks_.lookup(block.entry);
  }

  void widen(const Block& block) {
    const Vectors mask = masks_[block.start] = maskOf(block);
    for (Instruction* instruction : block.instructions) {
      builder_.SetInsertPoint(instruction);
      if (auto* branch = dyn_cast<BranchInst>(instruction))
        widenBranch(*branch, mask);
      else if (isa<ReturnInst>(instruction) && instruction->getNumOperands() != 0)
        returnVectors(lanes_, cast<ReturnInst>(*instruction));
      else if (!shapes_.of(instruction).isLinear)
        widenVarying(*instruction, mask);
      else
        keepLinear(*instruction, mask);
    }
  }

  void keepLinear(Instruction& instruction, const Vectors& mask) {
    const StringRef callee = calleeNameOf(&instruction);
    if (callee == kLaneId) {
      replacements_.emplace_back(&instruction, builder_.getInt32(0));
    } else if (callee == kBallot || callee == kShuffle) {
      const auto widenCall = callee == kBallot ? widenBallot : widenBroadcast;
      replacements_.emplace_back(&instruction,
                                 widenCall(lanes_, cast<CallInst>(instruction), mask));
    } else if (roundsByWidth(instruction)) {
      replacements_.emplace_back(&instruction,
                                 computeInVector(lanes_, cast<CallInst>(instruction)));
    } else if (isa<ZExtInst>(instruction) && instruction.hasNonNeg() &&
               !shapes_.of(&instruction).isUniform()) {
      // The first lane may be inactive, and negative.
      replacements_.emplace_back(
          &instruction, builder_.CreateSExt(instruction.getOperand(0), instruction.getType()));
    } else if (any_of(instruction.operands(),
                      [&](Value* v) { return shapes_.of(v).stride != 0; })) {
      instruction.dropPoisonGeneratingFlags();  // the first lane may be inactive
    }
  }

  void widenVarying(Instruction& instruction, const Vectors& mask) {
    widened_.push_back(&instruction);
    if (calleeNameOf(&instruction) != kSyncWarp)
      lanes_.define(&instruction, vectorsFor(instruction, mask));
  }

  Vectors vectorsFor(Instruction& instruction, const Vectors& mask) {
    if (isa<PHINode>(instruction)) return newPhis(instruction.getParent(), instruction.getType());
    if (auto inRow = rows_.widen(lanes_, progressions_, instruction, mask)) return *inRow;
    if (isa<LoadInst, StoreInst>(instruction))
      return widenAccess(lanes_, progressions_, gathers_, instruction,
                         members_.lookup(&instruction), mask);
    if (isWarpOperation(&instruction))
      return widenShuffle(lanes_, cast<CallInst>(instruction), mask);
    if (const Function* callee = definedCalleeOf(&instruction); callee && runsGang(*callee))
      return gangFunctions_.at(callee).call(lanes_, cast<CallInst>(instruction), mask);
    return widenOperation(lanes_, instruction, mask);
  }

  bool isLatch(const BranchInst& branch) const { return masks_.contains(branch.getSuccessor(1)); }

  // Records the mask of the lanes that take the branch's side, or the loop's back edge.
  void widenBranch(BranchInst& branch, const Vectors& mask) {
    if (branch.isUnconditional() || shapes_.of(branch.getCondition()).isUniform()) return;
    Vectors condition = lanes_.of(branch.getCondition());
    if (isLatch(branch)) {
      latches_.insert(&branch);
      for (Value*& vector : condition) vector = builder_.CreateNot(vector);
    }
    takenMasks_[&branch] = lanes_.narrowMask(mask, condition);
  }

  void branchIfAny(BranchInst& branch, const Vectors& taken) {
    builder_.SetInsertPoint(&branch);
    Value* any = lanes_.any(taken);
    branch.setCondition(latches_.contains(&branch) ? builder_.CreateNot(any) : any);
  }

  // A value that is live out of a divergent loop: each lane keeps the one from its own last
  // iteration.
  Vectors liveOutValue(const BranchInst& latch, Value* value) {
    BasicBlock* header = latch.getSuccessor(1);
    const Vectors earlier = newPhis(header, value->getType());
    const Vectors latest = lanes_.select(masks_.at(header), lanes_.of(value), earlier);
    const Vectors none = lanes_.of(Constant::getNullValue(earlier[0]->getType()->getScalarType()));
    for (BasicBlock* from : predecessors(header))
      addIncoming(earlier, from == latch.getParent() ? latest : none, from);
    return latest;
  }

  Vectors incomingOf(PHINode& phi, BasicBlock* from, BranchInst* joined) {
    builder_.SetInsertPoint(from->getTerminator());
    Value* value = phi.getIncomingValueForBlock(from);
    if (!joined) return lanes_.of(value);
    if (latches_.contains(joined)) return liveOutValue(*joined, value);
    Value* skipped = phi.getIncomingValueForBlock(joined->getParent());
    if (skipped == value || isa<UndefValue>(skipped)) return lanes_.of(value);
    return lanes_.select(takenMasks_.lookup(joined), lanes_.of(value), lanes_.of(skipped));
  }

  void connectPhis(const Block& block) {
    for (BasicBlock* from : predecessors(block.start)) {
      if (block.isHeader && block.entry) {
        addIncoming(masks_.at(block.start),
                    from == block.entry->getParent() ? takenMasks_.lookup(block.entry)
                                                     : masks_.at(block.maskFrom),
                    from);
      }
      for (Instruction* instruction : block.instructions) {
        auto* phi = dyn_cast<PHINode>(instruction);
        if (phi && !shapes_.of(phi).isLinear)
          addIncoming(lanes_.of(phi), incomingOf(*phi, from, block.joined), from);
      }
    }
  }

  Function& function_;
  const Gang gang_;
  const GangFunctions& gangFunctions_;
  GangFunction* own_;  // null for a kernel
  DominatorTree dominators_;
  LoopInfo loops_;
  Shapes shapes_;
  IRBuilder<> builder_;
  Lanes lanes_;
  Progressions progressions_;
  GatherPolicy gathers_;
  Members members_;
  Rows rows_;
  Vectors entryMask_;
  std::vector<Block> blocks_;
  DenseMap<const BasicBlock*, Vectors> masks_;
  MapVector<BranchInst*, Vectors> takenMasks_;
  DenseSet<const BranchInst*> latches_;
  std::vector<std::pair<Instruction*, WeakTrackingVH>> replacements_;
  std::vector<Instruction*> widened_;
};

void widenToGang(Module& module, const Job& job) {
  GangFunctions gangFunctions;
  std::deque<Widener> wideners;
  for (Function* function : gangFunctionsOf(module)) {
    if (gangOf(*function).lanes == 1) continue;
    splitBallots(*function);
    wideners.emplace_back(*function, gangFunctions, job);
  }
  for (Widener& widener : wideners) widener.run();
}

const RegisterPass kPass("chip-widen-to-gang", widenToGang);

}  // namespace
}  // namespace chip::passes
