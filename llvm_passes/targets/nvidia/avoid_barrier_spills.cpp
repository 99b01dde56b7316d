// Keeps NVIDIA's assembler from spilling convergence barriers, which it does wrongly (driver 580):
// threads pass a join too early, and then each part of the warp updates its uniform registers.
//
// It has twelve. Each level of divergent nesting takes one, and a join that some threads bypass
// takes one for the whole kernel. Where that may be too many, flags replace both.
//
//   if (a) { A; if (b) { B; } C; }
// becomes
//   if (a) { A; both = b; }  if (both) { B; }  if (a) { C; }
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/IR/InlineAsm.h>

#include "common/analyses.h"
#include "common/job.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"
#include "transforms/linearise.h"

namespace chip::passes {
namespace {

// Of the twelve, the assembler's own routines for division and square roots need three.
constexpr unsigned kUsableBarriers = 9;
constexpr unsigned kLevelsBetweenCuts = 4;

// No convergence barrier waits for a thread that exits in such a block.
bool onlyEnds(const BasicBlock& block) {
  return succ_empty(&block) && block.getFirstNonPHI() == block.getTerminator();
}

class BarrierEstimate {
 public:
  BarrierEstimate(Function& function, Analyses& analyses)
      : dominators_(analyses.get<DominatorTreeAnalysis>(function)),
        postDominators_(analyses.get<PostDominatorTreeAnalysis>(function)),
        uniformity_(analyses.get<UniformityInfoAnalysis>(function)) {
    const ReversePostOrderTraversal<Function*> blocks(&function);
    for (const auto [index, block] : enumerate(blocks)) order_[block] = index;
    DenseMap<BasicBlock*, SmallVector<BasicBlock*>> pendingJoins;
    for (BasicBlock* block : blocks) {
      if (block->isEntryBlock()) continue;
      BasicBlock* fork = dominators_[block]->getIDom()->getBlock();
      SmallVector<BasicBlock*> joins = pendingJoins.lookup(fork);
      if (BasicBlock* join = joinOf(fork);
          join && uniformity_.hasDivergentTerminator(*fork) && !is_contained(joins, join))
        joins.push_back(join);
      erase(joins, block);
      nesting_ = std::max<unsigned>(nesting_, joins.size());
      const bool isDeeper = joins.size() > pendingJoins.lookup(fork).size();
      const bool isJoin = isPartialJoin(block, fork);
      if (isJoin || (isDeeper && joins.size() % kLevelsBetweenCuts == 0)) cuts_.push_back(block);
      bypassedJoins_ += isJoin && isBypassed(block, fork);
      pendingJoins[block] = joins;
    }
  }

  unsigned barriers() const { return nesting_ + bypassedJoins_; }
  // The blocks to enter by a flag, which leaves shallow nests and no bypassed join.
  const std::vector<BasicBlock*>& cuts() const { return cuts_; }

 private:
  BasicBlock* joinOf(BasicBlock* block) const {
    return postDominators_[block]->getIDom()->getBlock();
  }

  // What follows `start` without a back edge, up to and including `end`, and avoiding one block.
  SmallSetVector<BasicBlock*, 16> ahead(BasicBlock* start, BasicBlock* end,
                                        BasicBlock* avoided) const {
    SmallSetVector<BasicBlock*, 16> found;
    found.insert(start);
    for (size_t i = 0; i < found.size(); ++i) {
      BasicBlock* block = found[i];
      if (block == end) continue;
      for (BasicBlock* next : successors(block))
        if (next != avoided && order_.lookup(next) > order_.lookup(block)) found.insert(next);
    }
    return found;
  }

  bool isBefore(BasicBlock* a, BasicBlock* b) const { return order_.lookup(a) < order_.lookup(b); }

  // Divergent paths from the fork meet there, but not all of them.
  bool isPartialJoin(BasicBlock* block, BasicBlock* fork) const {
    const auto leadsHere = [&](BasicBlock* other) { return isBefore(other, block); };
    if (count_if(predecessors(block), leadsHere) < 2 || postDominators_.dominates(block, fork))
      return false;
    return any_of(ahead(fork, joinOf(fork), block), [&](BasicBlock* other) {
      return leadsHere(other) && uniformity_.hasDivergentTerminator(*other);
    });
  }

  // Whether the other paths meet these again.
  bool isBypassed(BasicBlock* join, BasicBlock* fork) const {
    const auto around = ahead(fork, joinOf(fork), join);
    return any_of(ahead(join, joinOf(fork), nullptr),
                  [&](BasicBlock* later) { return around.contains(later) && !onlyEnds(*later); });
  }

  DominatorTree& dominators_;
  PostDominatorTree& postDominators_;
  UniformityInfo& uniformity_;
  DenseMap<BasicBlock*, size_t> order_;
  unsigned nesting_ = 0;
  unsigned bypassedJoins_ = 0;
  std::vector<BasicBlock*> cuts_;
};

bool marksCut(const Value* value) {
  const auto* call = dyn_cast<IntrinsicInst>(value);
  return call && call->getIntrinsicID() == Intrinsic::donothing;
}

// A group of one thread, so linearising changes only the CFG and adds no votes.
class OneThread : public Group {
 public:
  bool needsConvergence(const Value* instruction) const override { return marksCut(instruction); }
  bool needsMembers(const Value* instruction) const override { return marksCut(instruction); }
  bool isCollective(const Value*) const override { return false; }
  void predicate(CallInst&, Value*) override {}
  Value* any(IRBuilderBase&, Value* flag) override { return flag; }
};

// Warp operations do without threads that have exited. One that only skipped the rest would wait at
// a join for the threads that wait for it.
void exitBeforeReturns(Function& kernel) {
  InlineAsm* exit = InlineAsm::get(FunctionType::get(Type::getVoidTy(kernel.getContext()), false),
                                   "exit;", "", /*hasSideEffects=*/true);
  for (Instruction* branch : allOf(kernel)) {
    if (!branch->isTerminator() || branch->getNumSuccessors() < 2) continue;
    for (unsigned index = 0; index < branch->getNumSuccessors(); ++index) {
      BasicBlock* target = branch->getSuccessor(index);
      if (!returnsAtOnce(target)) continue;
      IRBuilder<> builder(BasicBlock::Create(kernel.getContext(), "", &kernel, target));
      builder.CreateCall(exit);
      builder.CreateBr(target);
      branch->setSuccessor(index, builder.GetInsertBlock());
    }
  }
}

void avoidBarrierSpills(Module& module, const Job& job) {
  const auto machine = nvptxMachineFor(job.target);
  for (Function* function : definitionsOf(module)) {
    Analyses analyses(machine.get());
    const BarrierEstimate estimate(*function, analyses);
    if (estimate.barriers() <= kUsableBarriers) continue;
    for (BasicBlock* cut : estimate.cuts()) {
      IRBuilder<> builder(cut, cut->getFirstInsertionPt());
      builder.CreateIntrinsic(builder.getVoidTy(), Intrinsic::donothing, {});
    }
    if (job.kernel.usesWarps && function->getCallingConv() == CallingConv::PTX_Kernel)
      exitBeforeReturns(*function);
    OneThread thread;
    linearise(*function, thread);
  }
}

const RegisterPass kPass("chip-avoid-barrier-spills", avoidBarrierSpills);

}  // namespace
}  // namespace chip::passes
