// An exact division or root hides a branch, and NVIDIA's assembler moves no load above one. So a
// thread would wait for memory once after each. This starts the loads together, before the first.
#include <llvm/Analysis/ValueTracking.h>

#include "jit/slow_arithmetic.h"
#include "passes.h"

namespace chip::passes {
namespace {

// Each takes a register for longer.
constexpr unsigned kMostEarlyLoads = 8;
constexpr unsigned kDeepestAddress = 8;

// Gathers, in order, what must move for the value to be known before `top`.
bool gatherInputs(Value* value, Instruction& top, SetVector<Instruction*>& inputs, unsigned depth) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (!instruction || instruction->getParent() != top.getParent() || instruction->comesBefore(&top))
    return true;
  if (depth == 0 || hidesBranch(*instruction) || instruction->isVolatile()) return false;
  if (!isa<LoadInst>(instruction) && !isSafeToSpeculativelyExecute(instruction)) return false;
  for (Value* operand : instruction->operands())
    if (!gatherInputs(operand, top, inputs, depth - 1)) return false;
  inputs.insert(instruction);
  return true;
}

void startEarly(BasicBlock& block) {
  Instruction* top = nullptr;  // the first hidden branch since memory last changed
  unsigned moved = 0;
  for (Instruction& instruction : make_early_inc_range(block)) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    if (instruction.mayHaveSideEffects()) {
      top = nullptr;
      moved = 0;
    } else if (!top && hidesBranch(instruction)) {
      top = &instruction;
    } else if (top && load && load->getPointerAddressSpace() == kGlobal &&
               moved < kMostEarlyLoads) {
      SetVector<Instruction*> inputs;
      if (!gatherInputs(load, *top, inputs, kDeepestAddress)) continue;
      for (Instruction* input : inputs) input->moveBefore(top);
      ++moved;
    }
  }
}

}  // namespace

void startLoadsEarly(Module& module) {
  for (Function& function : module) for_each(function, startEarly);
}

}  // namespace chip::passes
