#include "jit/emit_ptx.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include "common/analyses.h"
#include "common/llvm_option.h"
#include "passes.h"
#include "support/paths.h"
#include "support/text.h"

namespace chip::passes {
namespace {

// This flavour marks which parameter is shared memory, as OpenCL's driver needs.
constexpr const char* kTriple = "nvptx64-nvidia-nvcl";
constexpr const char* kPtxVersion = "+ptx78";
// PTX runs on later architectures too, so take the newest of these that is not past the device.
constexpr unsigned kArchitectures[] = {90, 80, 75, 70, 60};

std::unique_ptr<TargetMachine> targetMachine(unsigned architecture) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  std::string problem;
  const Target* target = TargetRegistry::lookupTarget(kTriple, problem);
  if (!target) refuse(problem);
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(kTriple, concat("sm_", architecture), kPtxVersion, {},
                                  std::nullopt, std::nullopt, CodeGenOptLevel::Aggressive));
}

// libdevice asks for its options. These are nvcc's defaults; LLVM's are less exact.
void answerReflection(Module& module, unsigned architecture) {
  for (CallInst* call : callsTo(module, "__nvvm_reflect")) {
    Value* question = call->getArgOperand(0);
    if (auto* conversion = dyn_cast<CallInst>(question)) question = conversion->getArgOperand(0);
    StringRef option;
    getConstantStringInfo(question->stripPointerCasts(), option);
    const unsigned answer =
        option == "__CUDA_ARCH" ? architecture * 10 : option.starts_with("__CUDA_PREC_");
    replaceAndErase(call, ConstantInt::get(call->getType(), answer));
  }
}

void linkLibdevice(Module& module, unsigned architecture) {
  if (none_of(module, [](const Function& f) { return f.getName().starts_with("__nv_"); })) return;
  const std::string path = dataFile("libdevice.10.bc");
  SMDiagnostic problem;
  std::unique_ptr<Module> library = getLazyIRFileModule(path, problem, module.getContext());
  if (!library)
    refuse("math functions need NVIDIA's libdevice at " + path + ": " + problem.getMessage());
  library->setTargetTriple(kTriple);
  library->setDataLayout(module.getDataLayout());
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded))
    refuse("cannot link " + path);
  for (Function& function : module) {
    if (!function.getName().starts_with("__nv_")) continue;
    if (function.isDeclaration()) refuse(path + " lacks " + function.getName());
    function.setLinkage(GlobalValue::InternalLinkage);
  }
  answerReflection(module, architecture);
}

void annotate(Function& kernel, StringRef property, unsigned value) {
  LLVMContext& context = kernel.getContext();
  kernel.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(MDNode::get(
          context, {ValueAsMetadata::get(&kernel), MDString::get(context, property),
                    ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), value))}));
}

void prepareKernel(Function& kernel, const code::KernelDescription& description) {
  annotate(kernel, "kernel", 1);
  // It bounds the whole block, whatever its shape.
  if (description.maxBlockThreads != 0) annotate(kernel, "maxntidx", description.maxBlockThreads);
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

// The size up to which LLVM unrolls a loop in part.
void limitUnrolling(StringRef instructions) {
  setLlvmOption("unroll-partial-threshold", instructions);
}

// Unrolls as far as nvcc, so that as many loads are under way at once. That is less far for a loop
// of unknown length, which needs registers for its remainder too.
void optimise(Module& module, TargetMachine& machine) {
  limitUnrolling("0");
  Analyses(&machine).optimise(module);
  limitUnrolling("300");
  Analyses(&machine).run(module, "function(loop-unroll<O3;no-runtime>)");
  limitUnrolling("150");
  Analyses(&machine).run(module,
                         "function(loop-unroll<O3>,instcombine<no-verify-fixpoint>,"
                         "loop-mssa(licm),infer-alignment,instsimplify,simplifycfg)");
}

// Unmarked, a global pointer is a plain number, which the driver passes without looking it up.
std::string withPlainPointers(std::string ptx) {
  const Regex mark(" \\.ptr \\.global \\.align [0-9]+");
  while (mark.match(ptx)) ptx = mark.sub("", ptx);
  return ptx;
}

}  // namespace

std::string emitPtx(Module& module, const code::KernelDescription& kernel, unsigned architecture) {
  const auto* known =
      find_if(kArchitectures, [&](unsigned candidate) { return candidate <= architecture; });
  if (known == std::end(kArchitectures)) refuse("NVIDIA GPUs before sm_60 are not supported");
  const std::unique_ptr<TargetMachine> machine = targetMachine(*known);
  module.setTargetTriple(kTriple);
  module.setDataLayout(machine->createDataLayout());
  for (Function& function : module)
    if (!function.isDeclaration()) prepareKernel(function, kernel);
  alignSharedArrays(module);
  pairSines(module);
  linkLibdevice(module, *known);
  optimise(module, *machine);
  if (kernel.usesHalves) {
    pairHalves(module);
    Analyses(machine.get())
        .run(module, "function(early-cse,slp-vectorizer,instcombine<no-verify-fixpoint>)");
  }
  easePtxAddresses(module);
  loadPairs(module);
  startLoadsEarly(module);
  skipUnchosenArithmetic(module, machine.get());

  SmallString<0> ptx;
  raw_svector_ostream stream(ptx);
  legacy::PassManager generator;
  machine->addPassesToEmitFile(generator, stream, nullptr, CodeGenFileType::AssemblyFile);
  generator.run(module);
  return withPlainPointers(ptx.str().str());
}

}  // namespace chip::passes
