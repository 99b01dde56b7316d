// Gives each resident thread its own copy of every private variable. If all accesses have one size,
// the lanes' elements are interleaved, so that a uniform index makes a contiguous vector access.
//
//   %a = alloca [10 x i32]   =>   %all = alloca [640 x i8]      ; for 16 lanes
//   ... %a + %offset              ... %all + %lane * 4 + %offset * 16
#include "common/built_ins.h"
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

struct Uses {
  SetVector<Value*> addresses;
  uint64_t elementBytes = 0;  // zero if the elements cannot be interleaved
};

bool choosesAmong(const Value* address, const SetVector<Value*>& addresses) {
  return !isa<PHINode, SelectInst>(address) ||
         all_of(cast<User>(address)->operands(), [&](Value* operand) {
           return !operand->getType()->isPointerTy() || addresses.contains(operand);
         });
}

Uses usesOf(AllocaInst& variable) {
  Uses uses;
  uses.addresses.insert(&variable);
  for (size_t i = 0; i < uses.addresses.size(); ++i) {
    for (const Use& use : uses.addresses[i]->uses()) {
      User* user = use.getUser();
      if (isa<GetElementPtrInst, BitCastInst, PHINode, SelectInst>(user)) {
        uses.addresses.insert(user);
        continue;
      }
      if (!isa<LoadInst>(user) && (!isa<StoreInst>(user) || use.getOperandNo() == 0)) return {};
      const uint64_t bytes = variable.getDataLayout().getTypeStoreSize(getLoadStoreType(user));
      const Align alignment = std::min(getLoadStoreAlignment(user), variable.getAlign());
      if (alignment.value() < bytes || (uses.elementBytes && uses.elementBytes != bytes)) return {};
      uses.elementBytes = bytes;
    }
  }
  const auto isOwn = [&](Value* address) { return choosesAmong(address, uses.addresses); };
  return all_of(uses.addresses, isOwn) ? uses : Uses{};
}

void interleave(const Uses& uses, unsigned lanes) {
  for (Value* address : uses.addresses) {
    if (auto* element = dyn_cast<GetElementPtrInst>(address)) {
      IRBuilder<> builder(element);
      element->setOperand(1, builder.CreateMul(element->getOperand(1), builder.getInt64(lanes)));
    }
    for (User* user : address->users()) {
      if (auto* load = dyn_cast<LoadInst>(user)) load->setAlignment(Align(uses.elementBytes));
      if (auto* store = dyn_cast<StoreInst>(user)) store->setAlignment(Align(uses.elementBytes));
    }
  }
}

void spread(AllocaInst& variable, const Gang& gang, Instruction* gangIndex) {
  const Uses uses = usesOf(variable);
  const uint64_t bytes =
      alignTo(*variable.getAllocationSize(variable.getDataLayout()), variable.getAlign());
  if (uses.elementBytes) interleave(uses, gang.lanes);

  IRBuilder<> builder(gangIndex ? gangIndex->getNextNode() : &variable);
  const auto times = [&](Value* index, uint64_t size) {
    return builder.CreateMul(builder.CreateZExt(index, builder.getInt64Ty()),
                             builder.getInt64(size));
  };
  AllocaInst* all =
      entryAlloca(*variable.getFunction(),
                  ArrayType::get(builder.getInt8Ty(), bytes * gang.lanes * gang.resident));
  all->setAlignment(std::max(variable.getAlign(), Align(64)));
  Value* own = all;
  if (gang.resident > 1) own = builder.CreatePtrAdd(own, times(gangIndex, bytes * gang.lanes));
  if (gang.lanes > 1) {
    own = builder.CreatePtrAdd(own, times(callWarpOperation(builder, kLaneId, {}),
                                          uses.elementBytes ? uses.elementBytes : bytes));
  }
  replaceAndErase(&variable, own);
}

void spreadVariablesOf(Function& function, const Gang& gang) {
  Instruction* gangIndex =
      isKernel(function) ? callsTo(*function.getParent(), kGangIndex).front() : nullptr;
  for (AllocaInst* variable : allOf<AllocaInst>(function)) spread(*variable, gang, gangIndex);
}

void spreadPrivateMemory(Module& module) {
  for (Function* function : gangFunctionsOf(module))
    spreadVariablesOf(*function, gangOf(*function));
}

const RegisterPass kPass("chip-spread-private-memory", spreadPrivateMemory);

}  // namespace
}  // namespace chip::passes
