// `isInTile ? tile[i] : values[i]` chooses between two pointers and loads once. If they are of two
// address spaces, that load stays generic. This loads on each side instead.
//
//   %x = load (select %c, cast %shared, cast %global)
// becomes
//   %x = phi [load %shared, %then], [load %global, %else]
#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isMadeGeneric(const Value* pointer) { return isa<AddrSpaceCastOperator>(pointer); }

void addSide(PHINode& value, const LoadInst& load, Value* generic, Instruction* end) {
  IRBuilder<> builder(end);
  builder.SetCurrentDebugLocation(load.getDebugLoc());
  Value* specific = cast<AddrSpaceCastOperator>(generic)->getPointerOperand();
  value.addIncoming(builder.CreateAlignedLoad(load.getType(), specific, load.getAlign()),
                    end->getParent());
}

void splitAtSelect(LoadInst& load, SelectInst& choice) {
  if (!isMadeGeneric(choice.getTrueValue()) || !isMadeGeneric(choice.getFalseValue())) return;
  Instruction *ifTrue = nullptr, *ifFalse = nullptr;
  SplitBlockAndInsertIfThenElse(choice.getCondition(), &load, &ifTrue, &ifFalse);
  PHINode* value = IRBuilder<>(&load).CreatePHI(load.getType(), 2);
  addSide(*value, load, choice.getTrueValue(), ifTrue);
  addSide(*value, load, choice.getFalseValue(), ifFalse);
  replaceAndErase(&load, value);
}

void splitAtPhi(LoadInst& load, PHINode& choice) {
  BasicBlock* block = load.getParent();
  const auto leadsOnlyHere = [&](BasicBlock* side) { return side->getSingleSuccessor() == block; };
  const auto hasEffect = [](const Instruction& other) { return other.mayHaveSideEffects(); };
  if (choice.getParent() != block || !all_of(choice.incoming_values(), isMadeGeneric) ||
      !all_of(choice.blocks(), leadsOnlyHere) ||
      std::any_of(block->begin(), load.getIterator(), hasEffect))
    return;
  PHINode* value = IRBuilder<>(&choice).CreatePHI(load.getType(), choice.getNumIncomingValues());
  for (const auto& [generic, side] : zip(choice.incoming_values(), choice.blocks()))
    addSide(*value, load, generic, side->getTerminator());
  replaceAndErase(&load, value);
}

void splitGenericLoads(Module& module) {
  for (LoadInst* load : allOf<LoadInst>(module)) {
    if (!load->isSimple() || load->getPointerAddressSpace() != kGeneric) continue;
    if (auto* select = dyn_cast<SelectInst>(load->getPointerOperand()))
      splitAtSelect(*load, *select);
    else if (auto* phi = dyn_cast<PHINode>(load->getPointerOperand()))
      splitAtPhi(*load, *phi);
  }
}

const RegisterPass kPass("chip-split-generic-loads", splitGenericLoads);

}  // namespace
}  // namespace chip::passes
