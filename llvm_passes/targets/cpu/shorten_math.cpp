// The drivers' libraries take several instructions, or twenty, for what a processor does in one.
//
//   %y = call @fmax(%x, splat (float -127.0))   =>   %y = select (%x > -127.0), %x, -127.0
//   %y = call @rint(<16 x float> %x)                 %y = call @LLVM.roundeven.v16f32(%x)
#include <llvm/IR/PatternMatch.h>

#include "common/built_ins.h"
#include "common/job.h"
#include "common/pass.h"
#include "tools/translator.h"

namespace chip::passes {
namespace {

// Unless the bound is zero or subnormal, equal numbers have equal bits.
void selectIfBoundIsNormal(CallInst& call, CmpInst::Predicate keeps) {
  using namespace PatternMatch;
  for (const unsigned side : {0, 1}) {
    Value *bound = call.getArgOperand(side), *value = call.getArgOperand(1 - side);
    const APFloat* number = nullptr;
    if (!match(bound, m_APFloat(number)) || !number->isNormal()) continue;
    IRBuilder<> builder(&call);
    return replaceAndErase(
        &call, builder.CreateSelect(builder.CreateFCmp(keeps, value, bound), value, bound));
  }
}

void importIntrinsic(CallInst& call, Intrinsic::ID id) {
  IRBuilder<> builder(&call);
  std::string name = Intrinsic::getNameNoUnnamedTypes(id, call.getType());
  name.replace(0, kHiddenIntrinsicPrefix.size(), kHiddenIntrinsicPrefix);
  replaceAndErase(&call, callFunction(builder, name, call.getType(), call.getArgOperand(0)));
}

void shortenMath(Module& module, const Job& job) {
  for (CallInst* call : allOf<CallInst>(module)) {
    if (!call->getType()->isVectorTy()) continue;
    const StringRef name = spirvNameOf(call);
    if (name == "ocl_fmax") selectIfBoundIsNormal(*call, CmpInst::FCMP_OGT);
    if (name == "ocl_fmin") selectIfBoundIsNormal(*call, CmpInst::FCMP_OLT);
    if (name == "ocl_rint" && job.target.maskedAccesses)
      importIntrinsic(*call, Intrinsic::roundeven);
  }
}

const RegisterPass kPass("chip-shorten-math", shortenMath);

}  // namespace
}  // namespace chip::passes
