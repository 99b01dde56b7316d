// The hardware's approximate instructions take no subnormal numbers, and the assembler surrounds
// each with tests and scaling unless it may flush them. AMD's fast functions flush them too.
//
//   call @__spirv_ocl_native_exp(%x)   =>   call @llvm.nvvm.ex2.approx.ftz.f(%x * log2(e))
#include <llvm/IR/IntrinsicsNVPTX.h>

#include <numbers>

#include "common/built_ins.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

// Null for the functions that libdevice makes as short.
Value* approximation(IRBuilderBase& builder, StringRef name, CallInst& call) {
  using namespace std::numbers;
  const auto apply = [&](Intrinsic::ID id, ArrayRef<Value*> operands) -> Value* {
    return builder.CreateIntrinsic(id, {}, operands);
  };
  const auto times = [&](Value* value, double factor) {
    return builder.CreateFMul(value, ConstantFP::get(value->getType(), factor));
  };
  const auto exp2 = [&](Value* value) { return apply(Intrinsic::nvvm_ex2_approx_ftz_f, value); };
  const auto log2 = [&](Value* value) { return apply(Intrinsic::nvvm_lg2_approx_ftz_f, value); };
  Value* x = call.getArgOperand(0);
  if (name == "sqrt") return apply(Intrinsic::nvvm_sqrt_approx_ftz_f, x);
  if (name == "rsqrt") return apply(Intrinsic::nvvm_rsqrt_approx_ftz_f, x);
  if (name == "divide") return apply(Intrinsic::nvvm_div_approx_ftz_f, {x, call.getArgOperand(1)});
  if (name == "exp2") return exp2(x);
  if (name == "exp") return exp2(times(x, log2e));
  if (name == "exp10") return exp2(times(x, ln10 / ln2));
  if (name == "log2") return log2(x);
  if (name == "log") return times(log2(x), ln2);
  if (name == "log10") return times(log2(x), ln2 / ln10);
  if (name == "powr") return exp2(builder.CreateFMul(log2(x), call.getArgOperand(1)));
  return nullptr;
}

void approximateFastMath(Module& module) {
  for (CallInst* call : allOf<CallInst>(module)) {
    StringRef name = spirvNameOf(call);
    IRBuilder<> builder(call);
    if (!name.consume_front(kNativeMathPrefix)) continue;
    if (Value* result = approximation(builder, name, *call)) replaceAndErase(call, result);
  }
}

const RegisterPass kPass("chip-approximate-fast-math", approximateFastMath);

}  // namespace
}  // namespace chip::passes
