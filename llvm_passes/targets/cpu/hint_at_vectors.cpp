// Keeps Intel's CPU driver from vectorising the kernel again. It skips any that has a
// vec_type_hint.
//
//   define spir_kernel void @k()   =>   define spir_kernel void @k() !vec_type_hint !{<16 x float>}
#include "common/kernels.h"
#include "common/pass.h"
#include "targets/cpu/gang.h"

namespace chip::passes {
namespace {

void hintAtVectors(Module& module) {
  IRBuilder<> builder(module.getContext());
  Constant* type = UndefValue::get(FixedVectorType::get(builder.getFloatTy(), Gang::kWidestVector));
  MDNode* hint = MDNode::get(module.getContext(), {ConstantAsMetadata::get(type),
                                                   ConstantAsMetadata::get(builder.getInt32(0))});
  for (Function* kernel : kernelsOf(module)) kernel->setMetadata("vec_type_hint", hint);
}

const RegisterPass kPass("chip-hint-at-vectors", hintAtVectors);

}  // namespace
}  // namespace chip::passes
