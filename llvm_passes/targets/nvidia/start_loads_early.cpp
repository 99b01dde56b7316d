// NVIDIA's assembler hoists no load above an exact division or square root, whose routine has a
// branch, and few above a store to a local array. A thread would then wait for memory after each of
// those. This hoists the loads above the first, so that their latencies overlap.
//
//   %q = fdiv float %a, %b        =>   %x = load float, ptr %p
//   %x = load float, ptr %p            %q = fdiv float %a, %b
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/analyses.h"
#include "common/pass.h"
#include "targets/nvidia/slow_arithmetic.h"

namespace chip::passes {
namespace {

// Each lengthens a live range.
constexpr unsigned kMostEarlyLoads = 8;
constexpr unsigned kDeepestAddress = 8;
// Each load needs an alias query against every store that it passes.
constexpr unsigned kMostPassedStores = 8;

bool usesLocalArray(const Instruction& access) {
  return isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&access)));
}

// A part of a block. `top` is its first instruction that the assembler would not hoist loads above.
struct HoistRegion {
  Instruction* top = nullptr;
  SmallVector<StoreInst*> stores;
  unsigned moved = 0;

  // Collects, in order, the instructions to hoist for the value to be available above `top`.
  bool gatherInputs(Value* value, AAResults& aliases, SetVector<Instruction*>& inputs,
                    unsigned depth) const {
    auto* instruction = dyn_cast<Instruction>(value);
    if (!instruction || instruction->getParent() != top->getParent() ||
        instruction->comesBefore(top))
      return true;
    if (depth == 0 || isSlowArithmetic(*instruction) || instruction->isVolatile()) return false;
    const auto doesNotAlias = [&](StoreInst* store) {
      return aliases.isNoAlias(MemoryLocation::get(store), MemoryLocation::get(instruction));
    };
    if (isa<LoadInst>(instruction) ? !all_of(stores, doesNotAlias)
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
  HoistRegion region;
  for (Instruction& instruction : make_early_inc_range(block)) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    auto* store = dyn_cast<StoreInst>(&instruction);
    if (store && store->isSimple() && usesLocalArray(*store)) {
      if (region.stores.size() == kMostPassedStores) region = {};
      if (!region.top) region.top = store;
      region.stores.push_back(store);
    } else if (instruction.mayHaveSideEffects()) {
      region = {};
    } else if (!region.top && isSlowArithmetic(instruction)) {
      region.top = &instruction;
    } else if (region.top && load &&
               (load->getPointerAddressSpace() == kGlobal || usesLocalArray(*load))) {
      region.startEarly(*load, aliases);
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
