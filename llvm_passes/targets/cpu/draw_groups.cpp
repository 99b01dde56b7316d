#include "targets/cpu/draw_groups.h"

#include "common/atomics.h"
#include "common/kernels.h"

namespace chip::passes {

void drawGroups(Module& module, Draw draw) {
  Function* kernel = kernelsOf(module).front();
  Type* number = Type::getInt64Ty(module.getContext());
  Value* address = appendParameter(kernel, number);
  std::vector<CallInst*> reads = allOf<CallInst>(*kernel);
  erase_if(reads, [](CallInst* call) { return spirvNameOf(call) != "BuiltInWorkgroupId"; });
  if (!draw || reads.empty()) return;

  IRBuilder<> builder = builderAtStart(*kernel);
  std::array<Value*, 3> sizes;
  for (const auto [axis, size] : enumerate(sizes))
    size = callSpirv(builder, "BuiltInNumWorkgroups", number, builder.getInt32(axis));
  Value* groups = builder.CreateMul(builder.CreateMul(sizes[0], sizes[1]), sizes[2]);
  Value* drawn = draw(builder, builder.CreateIntToPtr(address, builder.getPtrTy(kGlobal)), groups);
  Value* row = builder.CreateUDiv(drawn, sizes[0]);
  const std::array indices{builder.CreateURem(drawn, sizes[0]), builder.CreateURem(row, sizes[1]),
                           builder.CreateUDiv(row, sizes[1])};
  for (CallInst* read : reads)
    replaceAndErase(read, indices[cast<ConstantInt>(read->getArgOperand(0))->getZExtValue()]);
}

Value* onCounter(IRBuilderBase& builder, StringRef operation, Value* counter,
                 ArrayRef<Value*> operands) {
  return emitAtomic(builder, operation, builder.getInt64Ty(), counter, Scope::Device, operands);
}

}  // namespace chip::passes
