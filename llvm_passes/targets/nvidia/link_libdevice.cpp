// Links in the functions of NVIDIA's math library that the module calls.
//
//   declare float @__nv_sinf(float)   =>   define internal float @__nv_sinf(float) { ... }
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "common/job.h"
#include "common/pass.h"
#include "support/paths.h"
#include "targets/nvidia/ptx.h"

namespace chip::passes {
namespace {

// libdevice asks for its options. These are nvcc's defaults; LLVM's are less exact.
void answerReflection(Module& module, const Job& job) {
  for (CallInst* call : callsTo(module, "__nvvm_reflect")) {
    Value* question = call->getArgOperand(0);
    if (auto* conversion = dyn_cast<CallInst>(question)) question = conversion->getArgOperand(0);
    StringRef option;
    getConstantStringInfo(question->stripPointerCasts(), option);
    const unsigned answer = option == "__CUDA_ARCH"  ? ptxArchitectureFor(job.target) * 10
                            : option == "__CUDA_FTZ" ? job.kernel.flushesDenormals
                                                     : option.starts_with("__CUDA_PREC_");
    replaceAndErase(call, ConstantInt::get(call->getType(), answer));
  }
}

void linkLibdevice(Module& module, const Job& job) {
  if (none_of(module, [](const Function& f) { return f.getName().starts_with("__nv_"); })) return;
  const std::string path = dataFile("libdevice.10.bc");
  SMDiagnostic problem;
  std::unique_ptr<Module> library = getLazyIRFileModule(path, problem, module.getContext());
  if (!library)
    refuse("math functions need NVIDIA's libdevice at " + path + ": " + problem.getMessage());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded))
    refuse("cannot link " + path);
  for (Function& function : module) {
    if (!function.getName().starts_with("__nv_")) continue;
    if (function.isDeclaration()) refuse(path + " lacks " + function.getName());
    function.setLinkage(GlobalValue::InternalLinkage);
  }
  answerReflection(module, job);
}

const RegisterPass kPass("chip-link-libdevice", linkLibdevice);

}  // namespace
}  // namespace chip::passes
