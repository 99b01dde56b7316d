#include "analysis/divergence.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/built_ins.h"
#include "common/calls.h"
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

bool returnsAtOnce(const BasicBlock* block) {
  for (SmallPtrSet<const BasicBlock*, 4> seen;
       block && block->size() == 1 && seen.insert(block).second;
       block = block->getSingleSuccessor())
    if (isa<ReturnInst>(block->front())) return true;
  return false;
}

Blocks mergesOf(const DivergentBranch& branch, const DominatorTree& dominators) {
  MapVector<BasicBlock*, unsigned> sides;  // how many lead to each block
  for (BasicBlock* start : Blocks(succ_begin(branch.block), succ_end(branch.block)))
    for (BasicBlock* block : reachable(start, {branch.join, branch.block})) ++sides[block];
  Blocks merges;
  for (const auto& [block, count] : sides) {
    BasicBlock* above = dominators.getNode(block)->getIDom()->getBlock();
    if (count > 1 && sides.lookup(above) < count) merges.insert(block);
  }
  if (branch.join) merges.insert(branch.join);
  return merges;
}

void walkFrom(ArrayRef<Instruction*> starts, function_ref<bool(Instruction&)> visit) {
  SetVector<Instruction*> runs(starts.begin(), starts.end());
  for (size_t i = 0; i < runs.size(); ++i) {
    Instruction* instruction = runs[i];
    while (instruction && visit(*instruction)) instruction = instruction->getNextNode();
    if (instruction) continue;
    for (BasicBlock* next : successors(runs[i]->getParent())) runs.insert(&next->front());
  }
}

bool reaches(const Instruction& instruction, function_ref<bool(const Instruction&)> matches) {
  if (matches(instruction)) return true;
  Function* callee = definedCalleeOf(&instruction);
  return callee && any_of(functionsReachedFrom(*callee), [&](const Function* function) {
           return any_of(instructions(*function), matches);
         });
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
