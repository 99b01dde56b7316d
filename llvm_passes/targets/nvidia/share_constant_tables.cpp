// A local array that every thread fills with the same constants, and then only reads, becomes one
// table in global memory. Threads no longer write their copies through the cache.
//
//   %t = alloca [2 x i32]; store 3, %t; store 5, (%t + 4)   =>   @t = constant [3, 5]
#include <llvm/ADT/BitVector.h>
#include <llvm/Analysis/ValueTracking.h>

#include "common/ir.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

struct TableUses {
  std::vector<StoreInst*> stores;
  std::vector<Instruction*> markers;  // of its lifetime
};

// Nothing if the array is used in any other way.
std::optional<TableUses> usesOf(AllocaInst& array) {
  TableUses uses;
  SetVector<Instruction*> addresses;
  addresses.insert(&array);
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (User* user : addresses[next]->users()) {
      auto* instruction = cast<Instruction>(user);
      auto* store = dyn_cast<StoreInst>(user);
      if (isa<GetElementPtrInst>(user))
        addresses.insert(instruction);
      else if (store && store->isSimple() && isa<ConstantInt, ConstantFP>(store->getValueOperand()))
        uses.stores.push_back(store);
      else if (instruction->isLifetimeStartOrEnd())
        uses.markers.push_back(instruction);
      else if (!isa<LoadInst>(user))
        return std::nullopt;
    }
  }
  return uses;
}

// If no byte is stored twice, a load gets either its one value or an undefined one.
std::optional<std::vector<uint8_t>> contentsOf(const AllocaInst& array,
                                               ArrayRef<StoreInst*> stores) {
  const DataLayout& layout = array.getDataLayout();
  std::vector<uint8_t> bytes(*array.getAllocationSize(layout));
  BitVector isSet(bytes.size());
  for (const StoreInst* store : stores) {
    int64_t offset = 0;
    const Value* value = store->getValueOperand();
    const APInt bits = isa<ConstantFP>(value)
                           ? cast<ConstantFP>(value)->getValueAPF().bitcastToAPInt()
                           : cast<ConstantInt>(value)->getValue();
    const uint64_t size = layout.getTypeStoreSize(value->getType());
    if (GetPointerBaseWithConstantOffset(store->getPointerOperand(), offset, layout) != &array ||
        offset < 0 || offset + size > bytes.size() ||
        isSet.find_first_in(offset, offset + size) >= 0)
      return std::nullopt;
    isSet.set(offset, offset + size);
    StoreIntToMemory(bits, &bytes[offset], size);
  }
  return bytes;
}

void share(AllocaInst& array) {
  const std::optional<TableUses> uses = array.isStaticAlloca() ? usesOf(array) : std::nullopt;
  const auto bytes = uses && !uses->stores.empty() ? contentsOf(array, uses->stores) : std::nullopt;
  if (!bytes) return;
  for (StoreInst* store : uses->stores) store->eraseFromParent();
  for (Instruction* marker : uses->markers) marker->eraseFromParent();
  Constant* contents = ConstantDataArray::get(array.getContext(), *bytes);
  auto* table = new GlobalVariable(*array.getModule(), contents->getType(), /*isConstant=*/true,
                                   GlobalValue::InternalLinkage, contents, "table", nullptr,
                                   GlobalValue::NotThreadLocal, kGlobal);
  table->setAlignment(array.getAlign());
  replaceAndErase(&array, ConstantExpr::getAddrSpaceCast(table, array.getType()));
}

void shareConstantTables(Module& module) {
  for (AllocaInst* array : allOf<AllocaInst>(module)) share(*array);
}

const RegisterPass kPass("chip-share-constant-tables", shareConstantTables);

}  // namespace
}  // namespace chip::passes
