// Code written for AMD's hardware lets the lanes of a warp talk through shared memory with no
// barrier, as they run in lockstep. This adds the warp barriers that such code implies.

#include "common/built_ins.h"
#include "common/kernels.h"
#include "passes.h"

#include <llvm/Analysis/ValueTracking.h>

namespace chip::passes {
namespace {

// The shared variables that an access may touch; empty if it touches none.
using Objects = SmallVector<const Value*, 2>;

Objects sharedObjectsOf(const Instruction& access) {
  const Value* address = getLoadStorePointerOperand(&access);
  if (!address || access.isAtomic()) return {};
  Objects objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  erase_if(objects, [](const Value* object) { return addressSpaceOf(object) != kShared; });
  return objects;
}

// Whole variables are compared: s[t] and s[t + 1] differ within a lane, but not between lanes.
bool mayOverlap(const Objects& a, const Objects& b) {
  return any_of(a, [&](const Value* object) { return is_contained(b, object); });
}

bool synchronises(const Instruction& instruction) {
  return isBarrier(&instruction) || calleeNameOf(&instruction) == kSyncWarp;
}

void addWarpBarrier(Instruction* before) {
  IRBuilder<> builder(before);
  callWarpOperation(builder, kSyncWarp, builder.getInt32(0));
}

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

}  // namespace

void markLockstep(Module& module) {
  for (Function* kernel : kernelsOf(module))
    for (BasicBlock& block : *kernel) markBlock(block);
}

}  // namespace chip::passes
