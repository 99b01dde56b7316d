#include "transforms/resume.h"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace chip::passes {

void spillAcrossCuts(Function& function, function_ref<SpillSlot(Type*)> newSlot) {
  const DominatorTree dominators(function);
  for (Instruction* value : allOf(function)) {
    SmallVector<Use*> acrossCut;
    for (Use& use : value->uses())
      if (!dominators.dominates(value, use)) acrossCut.push_back(&use);
    if (acrossCut.empty()) continue;
    const SpillSlot slot = newSlot(value->getType());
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

void keepAcrossCuts(Function& function) {
  SmallVector<AllocaInst*> locals;
  spillAcrossCuts(function, [&](Type* type) {
    AllocaInst* local = locals.emplace_back(entryAlloca(function, type));
    return SpillSlot{[=](IRBuilderBase& builder, Value* v) { builder.CreateStore(v, local); },
                     [=](IRBuilderBase& builder) { return builder.CreateLoad(type, local); }};
  });
  DominatorTree dominators(function);
  PromoteMemToReg(locals, dominators);
}

}  // namespace chip::passes
