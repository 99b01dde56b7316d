// Keeps NVIDIA's assembler from spilling convergence barriers, which it does wrongly (driver 580):
// threads pass a join too early, and then each part of the warp updates its uniform registers.
//
// It has twelve. Each level of divergent nesting takes one, and a join that some threads bypass
// takes one for the whole kernel. Structured control flow has no such joins.
//
//   if (a) { if (b) goto end; A; }  B;  end:
// becomes
//   if (a) { skip = b; if (!b) A; }  if (!skip) B;
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/UniformityAnalysis.h>

#include "common/analyses.h"
#include "common/job.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

// Of the twelve, the assembler's own routines for division and square roots need three.
constexpr unsigned kUsableBarriers = 9;

// A thread that ends there is waited for by no barrier.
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
      nesting = std::max<unsigned>(nesting, joins.size());
      pendingJoins[block] = joins;
      bypassedJoins += isBypassedJoin(block, fork);
    }
  }

  unsigned nesting = 0;
  unsigned bypassedJoins = 0;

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

  bool isBypassedJoin(BasicBlock* block, BasicBlock* fork) const {
    const auto isBefore = [&](BasicBlock* other) {
      return order_.lookup(other) < order_.lookup(block);
    };
    if (count_if(predecessors(block), isBefore) < 2 || postDominators_.dominates(block, fork))
      return false;
    const auto around = ahead(fork, joinOf(fork), block);
    const auto diverges = [&](BasicBlock* other) {
      return isBefore(other) && uniformity_.hasDivergentTerminator(*other);
    };
    return any_of(around, diverges) &&
           any_of(ahead(block, joinOf(fork), nullptr),
                  [&](BasicBlock* later) { return around.contains(later) && !onlyEnds(*later); });
  }

  DominatorTree& dominators_;
  PostDominatorTree& postDominators_;
  UniformityInfo& uniformity_;
  DenseMap<BasicBlock*, size_t> order_;
};

void avoidBarrierSpills(Module& module, const Job& job) {
  const auto machine = nvptxMachineFor(job.target);
  for (Function* function : definitionsOf(module)) {
    Analyses analyses(machine.get());
    const BarrierEstimate estimate(*function, analyses);
    if (estimate.bypassedJoins == 0 || estimate.bypassedJoins + estimate.nesting <= kUsableBarriers)
      continue;
    analyses.run(*function,
                 "lower-switch,mergereturn,fix-irreducible,unify-loop-exits,structurizecfg");
  }
}

const RegisterPass kPass("chip-avoid-barrier-spills", avoidBarrierSpills);

}  // namespace
}  // namespace chip::passes
