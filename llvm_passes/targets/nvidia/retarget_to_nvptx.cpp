// Gives the module NVPTX's triple and layout, and marks its kernels as that target expects.
//
//   target triple = "spirv64"   =>   target triple = "nvptx64-nvidia-nvcl"
//                                    !nvvm.annotations = !{@k, "maxntidx", 256}
#include "common/built_ins.h"
#include "common/job.h"
#include "common/llvm_versions.h"
#include "common/pass.h"
#include "targets/nvidia/ptx.h"
#include "tuning/steps.h"

namespace chip::passes {
namespace {

void prepareKernel(Function& kernel, const Job& job) {
  markNvvmKernel(kernel);
  // It bounds the whole block, whatever its shape.
  if (const auto& [x, y, z] = job.target.facts.block; job.target.facts) {
    const code::Coarsening coarsening = coarseningOf(*kernel.getParent());
    limitNvvmThreads(kernel, (coarsening ? coarsening.width : x) * y * z);
  } else if (job.kernel.maxBlockThreads != 0)
    limitNvvmThreads(kernel, job.kernel.maxBlockThreads);
  else if (job.target.boundsRegisters)
    limitNvvmThreads(kernel, kMaxBlockThreads);
  for (Argument& parameter : kernel.args()) {
    if (parameter.getType()->isPointerTy() && addressSpaceOf(&parameter) == kShared)
      parameter.addAttr(Attribute::getWithAlignment(kernel.getContext(), Align(16)));
  }
}

// Lets neighbouring loads merge. Under CUDA the assembler knows where each array lies, and does so
// unaided; OpenCL's driver places them later.
void alignSharedArrays(Module& module) {
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kShared && variable.getValueType()->isArrayTy())
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), Align(16)));
  }
}

void retargetToNvptx(Module& module, const Job& job) {
  const auto machine = nvptxMachineFor(job.target);
  setTriple(module, machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  for (Function& function : module)
    if (function.getCallingConv() == CallingConv::PTX_Kernel) prepareKernel(function, job);
  alignSharedArrays(module);
}

const RegisterPass kPass("chip-retarget-to-nvptx", retargetToNvptx);

}  // namespace
}  // namespace chip::passes
