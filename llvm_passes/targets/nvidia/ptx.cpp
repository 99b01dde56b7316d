#include "targets/nvidia/ptx.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/TargetSelect.h>

#include "common/llvm_option.h"
#include "support/text.h"

namespace chip::passes {
namespace {

// This flavour marks which parameter is shared memory, as OpenCL's driver needs.
constexpr const char* kTriple = "nvptx64-nvidia-nvcl";
constexpr const char* kPtxVersion = "+ptx78";
// PTX runs on later architectures too, so take the newest of these that is not past the device.
constexpr unsigned kArchitectures[] = {90, 80, 75, 70, 60};

// Without `.ptr .global`, a pointer parameter is a plain number, which the driver passes without
// looking up a buffer.
std::string withPlainPointers(std::string ptx) {
  const Regex mark(" \\.ptr \\.global \\.align [0-9]+");
  while (mark.match(ptx)) ptx = mark.sub("", ptx);
  return ptx;
}

}  // namespace

unsigned ptxArchitectureFor(const code::Target& target) {
  const auto* known = find_if(
      kArchitectures, [&](unsigned candidate) { return candidate <= target.nvidiaArchitecture; });
  if (known == std::end(kArchitectures)) refuse("NVIDIA GPUs before sm_60 are not supported");
  return *known;
}

const char* registerFor(const Type* type) {
  if (type->isFloatingPointTy()) return type->isDoubleTy() ? "d" : "f";
  if (type->isIntegerTy(16)) return "h";
  return type->isIntegerTy(32) ? "r" : "l";
}

Value* computeInPtx(IRBuilderBase& builder, StringRef text, Type* result,
                    ArrayRef<Value*> operands) {
  std::string constraints = concat('=', registerFor(result));
  SmallVector<Type*> types;
  for (Value* operand : operands)
    constraints += concat(',', registerFor(types.emplace_back(operand->getType())));
  CallInst* call = builder.CreateCall(InlineAsm::get(FunctionType::get(result, types, false), text,
                                                     constraints, /*hasSideEffects=*/false),
                                      operands);
  call->setDoesNotAccessMemory();
  return call;
}

std::unique_ptr<TargetMachine> nvptxMachineFor(const code::Target& target) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  std::string problem;
  const Target* nvptx = TargetRegistry::lookupTarget(kTriple, problem);
  if (!nvptx) refuse(problem);
  return std::unique_ptr<TargetMachine>(
      nvptx->createTargetMachine(kTriple, concat("sm_", ptxArchitectureFor(target)), kPtxVersion,
                                 {}, std::nullopt, std::nullopt, CodeGenOptLevel::Aggressive));
}

std::string emitPtx(Module& module, const code::Target& target) {
  const auto machine = nvptxMachineFor(target);
  // The assembler does its own strength reduction. LLVM's keeps more registers live, and widens
  // divisions to 64 bits.
  setLlvmOption("disable-lsr", "true");
  // Flattening a long unrolled sum, as reassociation asks scalar evolution to, takes quadratic
  // time.
  setLlvmOption("scev-addops-inline-threshold", "32");
  SmallString<0> ptx;
  raw_svector_ostream stream(ptx);
  legacy::PassManager generator;
  machine->addPassesToEmitFile(generator, stream, nullptr, CodeGenFileType::AssemblyFile);
  generator.run(module);
  return withPlainPointers(ptx.str().str());
}

}  // namespace chip::passes
