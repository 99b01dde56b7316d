#include "tools/translator.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"

namespace chip::passes {
namespace {

void translate(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), helperProgram("llvm-spirv"));
  const ProcessResult result = runProcess(arguments);
  if (result.status != 0)
    throw chip::Error(Failure::BuildFailed, "llvm-spirv failed: " + result.output);
}

}  // namespace

std::unique_ptr<Module> fromSpirv(const std::string& path, LLVMContext& context) {
  const ScratchFolder scratch;
  translate({"-r", "--spirv-target-env=SPV-IR", path, "-o", scratch / "kernel.bc"});
  SMDiagnostic problem;
  std::unique_ptr<Module> module = parseIRFile((scratch / "kernel.bc").string(), problem, context);
  if (!module) throw chip::Error(Failure::BuildFailed, problem.getMessage().str());
  return module;
}

std::string toSpirv(const Module& module) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  const ScratchFolder scratch;
  writeFile(scratch / "kernel.bc", bitcode);
  translate({"--spirv-max-version=1.1",
             "--spirv-ext=+SPV_INTEL_subgroups,+SPV_EXT_shader_atomic_float_add,"
             "+SPV_KHR_no_integer_wrap_decoration,+SPV_KHR_shader_clock,"
             "+SPV_INTEL_masked_gather_scatter",
             "--spirv-allow-unknown-intrinsics=llvm.readcyclecounter,llvm.masked.,llvm.x86.,llvm."
             "prefetch",
             scratch / "kernel.bc", "-o", scratch / "kernel.spv"});
  std::string spirv = readFile(scratch / "kernel.spv");
  for (const Function& function : module) {
    const StringRef name = function.getName();
    if (!name.starts_with(kHiddenIntrinsicPrefix)) continue;
    for (size_t at = 0; (at = spirv.find(name, at)) != spirv.npos;)
      spirv.replace(at, kHiddenIntrinsicPrefix.size(), "llvm.");
  }
  return spirv;
}

}  // namespace chip::passes
