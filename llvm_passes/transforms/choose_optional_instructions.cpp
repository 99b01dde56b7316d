// Keeps one of the two forms of each optional instruction: the instruction, or the software.
//
//   %r = call @__chip_fma_bfloat16_v1(%a, %b, %c, %software)   =>   %r = %software
#include <llvm/Transforms/Utils/Local.h>

#include "common/job.h"
#include "common/optional_instructions.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool hasInstructionFor(const CallInst& call, const Job& job) {
  const code::Target& target = job.target;
  constexpr unsigned kFirstWithBfloat16 = 80, kFirstWithFp8 = 90;
  if (target.kind != code::TargetKind::Nvidia) return false;
  if (calleeNameOf(&call).starts_with(kPtxPrefix)) return !job.kernel.flushesDenormals;
  if (calleeNameOf(&call) == kFmaBfloat16) return target.nvidiaArchitecture >= kFirstWithBfloat16;
  const std::optional<Fp8Format> format = fp8FormatOf(call);
  // Four numbers of E5M2 FNUZ have no counterpart in the hardware's format.
  return format && target.nvidiaArchitecture >= kFirstWithFp8 &&
         (format != Fp8Format::E5M2Fnuz || calleeNameOf(&call) == kWidenFp8);
}

void chooseOptionalInstructions(Module& module, const Job& job) {
  SmallVector<WeakTrackingVH> unused;
  for (CallInst* call : allOf<CallInst>(module)) {
    if (!isOptionalInstruction(call)) continue;
    Use& software = call->getArgOperandUse(call->arg_size() - 1);
    if (isa<Constant>(software) || !hasInstructionFor(*call, job)) {
      call->replaceAllUsesWith(software);
      unused.emplace_back(call);
    } else {
      unused.emplace_back(software.get());
      software.set(Constant::getNullValue(call->getType()));
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
}

const RegisterPass kPass("chip-choose-optional-instructions", chooseOptionalInstructions);

}  // namespace
}  // namespace chip::passes
