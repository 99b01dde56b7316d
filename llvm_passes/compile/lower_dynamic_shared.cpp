// Every `extern __shared__` array starts at the same address: that of a hidden parameter, whose
// size the launch gives.
//
//   @a = external addrspace(3) global [0 x i32]
// becomes
//   define spir_kernel void @k(..., ptr addrspace(3) "chip-hidden"="dynamic-shared" %a)
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Drivers align the parameter for at least this, and programs cast it to float4 and the like.
constexpr Align kAlignment = Align::Constant<16>();

bool isDynamicShared(const Value* value) {
  const auto* variable = dyn_cast<GlobalVariable>(value);
  return variable && variable->isDeclaration() && variable->getAddressSpace() == kShared;
}

// Runs before the optimiser, which assumes that different variables never alias.
void mergeDynamicShared(Module& module) {
  GlobalVariable* first = nullptr;
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    if (!isDynamicShared(&variable)) continue;
    if (!first) first = &variable;
    first->setAlignment(
        std::max({kAlignment, first->getAlign().valueOrOne(), variable.getAlign().valueOrOne()}));
    if (first == &variable) continue;
    variable.replaceAllUsesWith(first);
    variable.eraseFromParent();
  }
}

void lowerDynamicShared(Module& module) {
  for (GlobalVariable& variable : module.globals()) {
    if (!isDynamicShared(&variable)) continue;
    supplyFromKernels(variable, [](Function*& kernel) {
      return appendHiddenParameter(kernel, kShared, kDynamicSharedParameter);
    });
  }
}

const RegisterPass kMergeDynamicShared("chip-merge-dynamic-shared", mergeDynamicShared);
const RegisterPass kLowerDynamicShared("chip-lower-dynamic-shared", lowerDynamicShared);

}  // namespace
}  // namespace chip::passes
