// Compare-and-swap loops for the atomics that SPIR-V lacks, unless the target has them: additions
// of halves and bfloat16, and counts that wrap.
//
//   add_narrow(p, x)   =>   do old = *p; while (AtomicCompareExchange(p, old, old + x) != old);
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "common/atomics.h"
#include "common/job.h"
#include "common/narrow_atomics.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool isNative(NarrowFormat format, const code::Target& target) {
  const unsigned firstArchitecture = format == NarrowFormat::Half ? 70 : 90;
  return target.kind == code::TargetKind::Nvidia && target.nvidiaArchitecture >= firstArchitecture;
}

void expandImportedAtomics(Module& module, const Job& job) {
  for (CallInst* call : allOf<CallInst>(module)) {
    if (isNarrowAdd(call) && !isNative(narrowFormatOf(*call), job.target)) {
      replaceByUpdate(*call, [&](IRBuilderBase& builder, Value* old) {
        return narrowSum(builder, narrowFormatOf(*call), old, call->getArgOperand(3));
      });
    } else if (isWrappingCount(call) && job.target.kind != code::TargetKind::Nvidia) {
      replaceByUpdate(*call, [&](IRBuilderBase& builder, Value* old) {
        return buildAtomicRMWValue(wrappingOperationOf(*call), builder, old,
                                   call->getArgOperand(3));
      });
    }
  }
  describeImports(module);
}

const RegisterPass kPass("chip-expand-imported-atomics", expandImportedAtomics);

}  // namespace
}  // namespace chip::passes
