#include "checker/fast_runs.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace chip::passes {
namespace {

constexpr size_t kShortestRun = 4;

// Hoists the arithmetic that computes a value above `top`. False if some of it cannot be
// speculated.
bool computeBefore(Value* value, Instruction* top) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (!instruction || instruction->getParent() != top->getParent() || instruction->comesBefore(top))
    return true;
  if (instruction->mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(instruction) ||
      !all_of(instruction->operands(), [&](Value* input) { return computeBefore(input, top); }))
    return false;
  instruction->moveBefore(top);
  return true;
}

}  // namespace

FastRuns::FastRuns(Function& kernel, const DenseMap<Instruction*, Value*>& conditions) {
  std::vector<Run> runs;
  for (BasicBlock& block : kernel) findRuns(block, conditions, runs);
  for (const Run& run : runs)
    if (run.conditions.size() >= kShortestRun) copy(run);
}

void FastRuns::findRuns(BasicBlock& block, const DenseMap<Instruction*, Value*>& conditions,
                        std::vector<Run>& runs) {
  Run* open = nullptr;
  for (Instruction& instruction : make_early_inc_range(block)) {
    if (Value* condition = conditions.lookup(&instruction)) {
      if (!open || !computeBefore(condition, open->first)) open = &runs.emplace_back(&instruction);
      open->last = &instruction;
      open->conditions.push_back(condition);
    } else if (conditions.contains(&instruction) ||
               (isa<CallInst>(instruction) && instruction.mayHaveSideEffects())) {
      open = nullptr;  // all threads must meet at the same copy of a barrier or warp operation
    }
  }
}

void FastRuns::copy(const Run& run) {
  BasicBlock* head = run.first->getParent();
  BasicBlock* guarded = head->splitBasicBlock(run.first);
  guarded->splitBasicBlock(run.last->getNextNode());
  ValueToValueMapTy copyOf;
  BasicBlock* fast = CloneBasicBlock(guarded, copyOf, "", head->getParent());
  remapInstructionsInBlocks(fast, copyOf);
  for (auto [original, unguarded] : zip(*guarded, *fast))
    if (!original.getType()->isVoidTy()) copies_.emplace_back(&original, &unguarded);

  head->getTerminator()->eraseFromParent();
  IRBuilder<> builder(head);
  builder.CreateCondBr(builder.CreateAnd(run.conditions), fast, guarded);
}

void FastRuns::join() {
  for (const auto& [handle, unguarded] : copies_) {
    auto* original = cast<Instruction>(handle);
    SSAUpdater either;
    either.Initialize(original->getType(), "");
    either.AddAvailableValue(original->getParent(), original);
    either.AddAvailableValue(unguarded->getParent(), unguarded);
    for (Use* use : to_vector(make_pointer_range(original->uses())))
      either.RewriteUseAfterInsertions(*use);
  }
}

}  // namespace chip::passes
