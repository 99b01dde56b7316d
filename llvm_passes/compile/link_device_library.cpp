// Links in the device-library functions that the module calls. The plugin does this, not the
// driver, because CMake calls bare Clang with -nogpulib.
//
//   declare float @sinf(float)   =>   define internal float @sinf(float) { ... }
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "common/built_ins.h"
#include "common/pass.h"
#include "support/paths.h"

namespace chip::passes {
namespace {

void linkDeviceLibrary(Module& module) {
  const std::string path = dataFile("device_library.bc");
  SMDiagnostic problem;
  std::unique_ptr<Module> library = getLazyIRFileModule(path, problem, module.getContext());
  if (!library) refuse("cannot read " + path + ": " + problem.getMessage());
  library->setDataLayout(module.getDataLayout());
  library->setTargetTriple(module.getTargetTriple());
  // The program's own options decide these.
  if (library->materializeMetadata()) refuse(path + " is damaged");
  library->eraseNamedMetadata(library->getOrInsertModuleFlagsMetadata());
  if (GlobalVariable* used = library->getNamedGlobal("llvm.compiler.used")) used->eraseFromParent();

  const auto makeInternal = [](Module& linked, const StringSet<>& names) {
    for (const auto& name : names) {
      auto* global = cast<GlobalObject>(linked.getNamedValue(name.getKey()));
      if (global->isDeclaration()) continue;
      global->setLinkage(GlobalValue::InternalLinkage);
      global->setComdat(nullptr);
    }
  };
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded, makeInternal))
    refuse("cannot link " + path);
  describeImports(module);
}

const RegisterPass kPass("chip-link-device-library", linkDeviceLibrary);

}  // namespace
}  // namespace chip::passes
