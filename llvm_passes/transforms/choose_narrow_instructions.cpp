// Keeps one of the two forms of each operation on narrow floats: the instruction, or the software.
//
//   %r = call @__chip_fma_bfloat16_v1(%a, %b, %c, %software)   =>   %r = %software
#include <llvm/Transforms/Utils/Local.h>

#include "common/job.h"
#include "common/narrow_instructions.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

bool hasInstructionFor(const CallInst& call, const code::Target& target) {
  constexpr unsigned kFirstWithBfloat16 = 80, kFirstWithFp8 = 90;
  if (target.kind != code::TargetKind::Nvidia) return false;
  if (calleeNameOf(&call) == kFmaBfloat16) return target.nvidiaArchitecture >= kFirstWithBfloat16;
  const std::optional<Fp8Format> format = fp8FormatOf(call);
  // Four numbers of E5M2 FNUZ have no counterpart in the hardware's format.
  return format && target.nvidiaArchitecture >= kFirstWithFp8 &&
         (format != Fp8Format::E5M2Fnuz || calleeNameOf(&call) == kWidenFp8);
}

void chooseNarrowInstructions(Module& module, const Job& job) {
  SmallVector<WeakTrackingVH> unused;
  for (CallInst* call : allOf<CallInst>(module)) {
    if (!isNarrowInstruction(call)) continue;
    Use& software = call->getArgOperandUse(call->arg_size() - 1);
    if (isa<Constant>(software) || !hasInstructionFor(*call, job.target)) {
      call->replaceAllUsesWith(software);
      unused.emplace_back(call);
    } else {
      unused.emplace_back(software.get());
      software.set(Constant::getNullValue(call->getType()));
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
}

const RegisterPass kPass("chip-choose-narrow-instructions", chooseNarrowInstructions);

}  // namespace
}  // namespace chip::passes
