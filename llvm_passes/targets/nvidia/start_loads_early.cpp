// NVIDIA's assembler moves no load above an exact division or root, which hides a branch, and few
// above a store to a local array. So a thread would wait for memory once after each. This starts
// the loads together, before the first.
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/pass.h"
#include "targets/nvidia/slow_arithmetic.h"

namespace chip::passes {
namespace {

// Each takes a register for longer.
constexpr unsigned kMostEarlyLoads = 8;
constexpr unsigned kDeepestAddress = 8;
// Each load is compared with them all.
constexpr unsigned kMostPassedStores = 8;

bool usesLocalArray(const Instruction& access) {
  return isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&access)));
}

// A part of a block, from the first thing that holds loads back.
struct Stretch {
  Instruction* top = nullptr;
  SmallVector<StoreInst*> stores;
  unsigned moved = 0;

  // Gathers, in order, what must move for the value to be known before the top.
  bool gatherInputs(Value* value, AAResults& aliases, SetVector<Instruction*>& inputs,
                    unsigned depth) const {
    auto* instruction = dyn_cast<Instruction>(value);
    if (!instruction || instruction->getParent() != top->getParent() ||
        instruction->comesBefore(top))
      return true;
    if (depth == 0 || hidesBranch(*instruction) || instruction->isVolatile()) return false;
    const auto isApart = [&](StoreInst* store) {
      return aliases.isNoAlias(MemoryLocation::get(store), MemoryLocation::get(instruction));
    };
    if (isa<LoadInst>(instruction) ? !all_of(stores, isApart)
                                   : !isSafeToSpeculativelyExecute(instruction))
      return false;
    for (Value* operand : instruction->operands())
      if (!gatherInputs(operand, aliases, inputs, depth - 1)) return false;
    inputs.insert(instruction);
    return true;
  }

  void startEarly(LoadInst& load, AAResults& aliases) {
    SetVector<Instruction*> inputs;
    if (moved == kMostEarlyLoads || !gatherInputs(&load, aliases, inputs, kDeepestAddress)) return;
    for (Instruction* input : inputs) input->moveBefore(top);
    ++moved;
  }
};

void startEarly(BasicBlock& block, AAResults& aliases) {
  Stretch stretch;
  for (Instruction& instruction : make_early_inc_range(block)) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    auto* store = dyn_cast<StoreInst>(&instruction);
    if (store && store->isSimple() && usesLocalArray(*store)) {
      if (stretch.stores.size() == kMostPassedStores) stretch = {};
      if (!stretch.top) stretch.top = store;
      stretch.stores.push_back(store);
    } else if (instruction.mayHaveSideEffects()) {
      stretch = {};
    } else if (!stretch.top && hidesBranch(instruction)) {
      stretch.top = &instruction;
    } else if (stretch.top && load &&
               (load->getPointerAddressSpace() == kGlobal || usesLocalArray(*load))) {
      stretch.startEarly(*load, aliases);
    }
  }
}

void startLoadsEarly(Module& module) {
  Analyses analyses;
  for (Function& function : module)
    for (BasicBlock& block : function) startEarly(block, analyses.get<AAManager>(function));
}

const RegisterPass kPass("chip-start-loads-early", startLoadsEarly);

}  // namespace
}  // namespace chip::passes
