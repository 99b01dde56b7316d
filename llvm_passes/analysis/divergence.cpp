#include "analysis/divergence.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/kernels.h"

namespace chip::passes {

bool differsBetweenThreads(const Value* value) {
  if (const auto* load = dyn_cast<LoadInst>(value)) {
    const unsigned space = load->getPointerAddressSpace();
    const auto* parameter = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
    // Kernels never write to their by-value parameters; see copyWrittenArguments.
    if (parameter && parameter->hasByValAttr()) return false;
    return !load->isSimple() || space == kPrivate || space == kGeneric;
  }
  if (const auto* call = dyn_cast<CallInst>(value)) {
    const StringRef name = spirvNameOf(call);
    if (name.starts_with("BuiltIn")) return name.ends_with("InvocationId");
    return !call->doesNotAccessMemory() || calleeNameOf(call) == kLaneId;
  }
  if (const auto* parameter = dyn_cast<Argument>(value)) return !isKernel(*parameter->getParent());
  return isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst>(value);
}

Blocks reachable(ArrayRef<BasicBlock*> starts, ArrayRef<BasicBlock*> stops) {
  Blocks blocks;
  const auto visit = [&](BasicBlock* block) {
    if (!is_contained(stops, block)) blocks.insert(block);
  };
  for_each(starts, visit);
  for (size_t i = 0; i < blocks.size(); ++i) for_each(successors(blocks[i]), visit);
  return blocks;
}

bool containsMatch(const BasicBlock* block, function_ref<bool(const Value*)> matches) {
  return any_of(*block, [&](const Instruction& instruction) { return matches(&instruction); });
}

std::vector<DivergentBranch> divergentBranchesOver(Function& function,
                                                   function_ref<bool(const Value*)> matches) {
  Blocks matching;
  for (BasicBlock& block : function)
    if (containsMatch(&block, matches)) matching.insert(&block);
  if (matching.empty()) return {};

  Analyses analyses;
  UniformityInfo& uniformity = analyses.get<UniformityInfoAnalysis>(function);
  const PostDominatorTree& postDominators = analyses.get<PostDominatorTreeAnalysis>(function);
  std::vector<DivergentBranch> branches;
  for (BasicBlock* block : ReversePostOrderTraversal(&function)) {
    if (!uniformity.hasDivergentTerminator(*block)) continue;
    BasicBlock* join = postDominators.getNode(block)->getIDom()->getBlock();
    Blocks influenced = reachable(to_vector(successors(block)), join);
    if (any_of(matching, [&](BasicBlock* match) { return influenced.contains(match); }))
      branches.push_back({block, join, std::move(influenced)});
  }
  return branches;
}

}  // namespace chip::passes
