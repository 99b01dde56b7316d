#include "transforms/resume.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace chip::passes {
namespace {

void spill(Function& function, function_ref<SpillSlot(Instruction*)> slotFor) {
  const DominatorTree dominators(function);
  for (Instruction* value : allOf(function)) {
    SmallVector<Use*> acrossCut;
    for (Use& use : value->uses())
      if (!dominators.dominates(value, use)) acrossCut.push_back(&use);
    if (acrossCut.empty()) continue;
    const SpillSlot slot = slotFor(value);
    IRBuilder<> builder(&**value->getInsertionPointAfterDef());
    slot.store(builder, value);
    // A phi that lists a predecessor twice, as after a switch, needs the same value both times.
    DenseMap<Instruction*, Value*> reloads;
    for (Use* use : acrossCut) {
      auto* place = cast<Instruction>(use->getUser());
      if (auto* phi = dyn_cast<PHINode>(place))
        place = phi->getIncomingBlock(*use)->getTerminator();
      builder.SetInsertPoint(place);
      Value*& reload = reloads[place];
      if (!reload) reload = slot.load(builder);
      use->set(reload);
    }
  }
}

}  // namespace

void spillAcrossCuts(Function& function, function_ref<SpillSlot(Type*)> newSlot) {
  spill(function, [&](Instruction* value) { return newSlot(value->getType()); });
}

LiveRanges liveRangesOf(Function& function) {
  DenseMap<const BasicBlock*, unsigned> numbers;
  for (const auto& [number, block] : enumerate(function)) numbers[&block] = number;
  LiveRanges ranges;
  for (Instruction& value : instructions(function)) {
    if (value.getParent()->isEntryBlock() || !value.isUsedOutsideOfBlock(value.getParent()))
      continue;
    BitVector& range = ranges[&value] = BitVector(numbers.size());
    range.set(numbers[value.getParent()]);
    SmallVector<BasicBlock*> pending;
    for (const Use& use : value.uses()) {
      auto* user = cast<Instruction>(use.getUser());
      auto* phi = dyn_cast<PHINode>(user);
      pending.push_back(phi ? phi->getIncomingBlock(use) : user->getParent());
    }
    while (!pending.empty()) {
      BasicBlock* block = pending.pop_back_val();
      if (range.test(numbers[block])) continue;
      range.set(numbers[block]);
      append_range(pending, predecessors(block));
    }
  }
  return ranges;
}

void keepAcrossCuts(Function& function, const LiveRanges& ranges, size_t mostRegisters) {
  MapVector<AllocaInst*, BitVector> busy;
  spill(function, [&](Instruction* value) {
    Type* type = value->getType();
    const BitVector range = ranges.lookup(value);
    const auto* free = find_if(busy, [&](const auto& slot) {
      return slot.first->getAllocatedType() == type && range.any() && slot.second.any() &&
             !slot.second.anyCommon(range);
    });
    AllocaInst* local = free == busy.end() ? entryAlloca(function, type) : free->first;
    busy[local] |= range;
    return SpillSlot{[=](IRBuilderBase& builder, Value* v) { builder.CreateStore(v, local); },
                     [=](IRBuilderBase& builder) { return builder.CreateLoad(type, local); }};
  });
  if (busy.size() > mostRegisters) {
    for (AllocaInst* local : make_first_range(busy)) {
      for (User* access : local->users())
        TypeSwitch<User*>(access).Case<LoadInst, StoreInst>(
            [](auto* one) { one->setVolatile(true); });
    }
    return;
  }
  DominatorTree dominators(function);
  PromoteMemToReg(to_vector(make_first_range(busy)), dominators);
}

}  // namespace chip::passes
