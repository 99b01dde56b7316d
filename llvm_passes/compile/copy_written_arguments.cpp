// Each thread owns its by-value arguments, but a driver may give all threads the same bytes. So a
// kernel that may write to one works on a copy.
//
//   @k(ptr byval(%T) %p) {      =>   @k(ptr readonly byval(%T) %p) {
//     store i32 1, ptr %p              %copy = alloca %T; memcpy(%copy, %p); store i32 1, ptr %copy
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isOnlyRead(const Value* address) {
  return all_of(address->uses(), [](const Use& use) {
    const User* user = use.getUser();
    if (isa<GetElementPtrInst>(user)) return isOnlyRead(user);
    if (const auto* copy = dyn_cast<MemTransferInst>(user)) return &use == &copy->getRawSourceUse();
    return isa<LoadInst>(user);
  });
}

void copyWrittenArguments(Module& module) {
  for (Function* kernel : kernelsOf(module)) {
    for (Argument& parameter : kernel->args()) {
      Type* type = parameter.getParamByValType();
      if (!type) continue;
      parameter.removeAttr(Attribute::ReadNone);
      parameter.removeAttr(Attribute::WriteOnly);
      parameter.addAttr(Attribute::ReadOnly);
      if (isOnlyRead(&parameter)) continue;
      AllocaInst* copy = entryAlloca(*kernel, type);
      parameter.replaceAllUsesWith(copy);
      builderAtStart(*kernel).CreateMemCpy(copy, copy->getAlign(), &parameter,
                                           parameter.getParamAlign(),
                                           module.getDataLayout().getTypeAllocSize(type));
    }
  }
}

const RegisterPass kPass("chip-copy-written-arguments", copyWrittenArguments);

}  // namespace
}  // namespace chip::passes
