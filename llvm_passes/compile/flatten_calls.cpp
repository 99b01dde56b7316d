// Inlines every call. Then each pointer's address space can be traced, module state needs no
// passing down, and chip-jit sees every barrier in one function.
#include "common/analyses.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void flattenCalls(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration() || isKernel(function)) continue;
    function.removeFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::AlwaysInline);
    for (CallInst* call : callsTo(module, function.getName()))
      call->removeFnAttr(Attribute::NoInline);
  }
  // Simplifying from the leaves up keeps unoptimised code from multiplying.
  Analyses().run(module,
                 "cgscc(inline<only-mandatory>,function(sroa,early-cse,simplifycfg)),globaldce");
}

const RegisterPass kPass("chip-flatten-calls", flattenCalls);

}  // namespace
}  // namespace chip::passes
