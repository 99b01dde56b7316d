// Adds the warp barriers that lockstep code implies: round volatile accesses, and within a basic
// block. These hold on every driver.
#include "analysis/lockstep.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// The accesses of one block, in order, that no barrier separates.
void markStretch(ArrayRef<Instruction*> accesses) {
  Objects stored;
  Objects exchanged;  // stored and later loaded: lanes may be passing values through these
  for (Instruction* access : accesses) {
    const Objects objects = sharedObjectsOf(*access);
    if (access->isVolatile() || (isa<LoadInst>(access) && mayOverlap(objects, stored)))
      append_range(exchanged, objects);
    if (isa<StoreInst>(access)) append_range(stored, objects);
  }

  Objects loaded;
  stored.clear();
  for (Instruction* access : accesses) {
    const Objects objects = sharedObjectsOf(*access);
    if (!mayOverlap(objects, exchanged)) continue;
    const bool isStore = isa<StoreInst>(access);
    // The other side of a volatile exchange may be in another block.
    const bool standsAlone = isStore && access->isVolatile();
    if (standsAlone || mayOverlap(objects, isStore ? loaded : stored)) {
      addWarpBarrier(access);
      loaded.clear();
      stored.clear();
    }
    if (standsAlone)
      addWarpBarrier(access->getNextNode());
    else
      append_range(isStore ? stored : loaded, objects);
  }
}

void markBlock(BasicBlock& block) {
  std::vector<std::vector<Instruction*>> stretches(1);
  for (Instruction& instruction : block) {
    if (synchronises(instruction)) stretches.emplace_back();
    if (!sharedObjectsOf(instruction).empty()) stretches.back().push_back(&instruction);
  }
  for (const auto& stretch : stretches) markStretch(stretch);
}

void markLockstep(Module& module) {
  for (Function* kernel : kernelsOf(module))
    for (BasicBlock& block : *kernel) markBlock(block);
}

const RegisterPass kPass("chip-mark-lockstep", markLockstep);

}  // namespace
}  // namespace chip::passes
