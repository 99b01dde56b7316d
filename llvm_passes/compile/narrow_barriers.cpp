// A barrier orders global memory too, which costs Intel's GPUs a fence. This drops that ordering
// from a barrier that no global access can precede.
//
//   ControlBarrier(..., shared | global)   =>   ControlBarrier(..., shared)
#include <llvm/Analysis/ValueTracking.h>

#include "analysis/divergence.h"
#include "common/built_ins.h"
#include "common/calls.h"
#include "common/kernels.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

constexpr unsigned kOrderSharedMemory = 0x10 | 0x100;

bool isConstantData(const Value* address) {
  const auto* parameter = dyn_cast<Argument>(getUnderlyingObject(address));
  return parameter && parameter->hasNoAliasAttr() && parameter->onlyReadsMemory();
}

// Whether it reads or writes global memory that may change.
bool touchesGlobalMemory(const Value* value) {
  const auto* instruction = cast<Instruction>(value);
  if (!instruction->mayReadOrWriteMemory()) return false;
  if (definedCalleeOf(instruction)) return true;
  return any_of(instruction->operands(), [](const Value* operand) {
    if (!operand->getType()->isPointerTy() || isa<Function>(operand)) return false;
    const unsigned space = addressSpaceOf(operand);
    return space != kShared && space != kPrivate && !isConstantData(operand);
  });
}

void narrow(Function& kernel) {
  SmallVector<BasicBlock*> next;
  for (BasicBlock& block : kernel)
    if (containsMatch(&block, touchesGlobalMemory)) append_range(next, successors(&block));
  const Blocks afterAccesses = reachable(next, {});
  for (BasicBlock& block : kernel) {
    if (afterAccesses.contains(&block)) continue;
    for (Instruction& instruction : block) {
      if (touchesGlobalMemory(&instruction)) break;
      if (isBarrier(&instruction))
        instruction.setOperand(2, IRBuilder<>(&block).getInt32(kOrderSharedMemory));
    }
  }
}

void narrowBarriers(Module& module) {
  for (Function* kernel : kernelsOf(module)) narrow(*kernel);
}

const RegisterPass kPass("chip-narrow-barriers", narrowBarriers);

}  // namespace
}  // namespace chip::passes
