// Links in the device-library functions that the module calls. The plugin does this, not the
// driver, because CMake calls bare Clang with -nogpulib.
//
//   declare float @sinf(float)   =>   define internal float @sinf(float) { ... }
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

#include "common/built_ins.h"
#include "common/pass.h"
#include "compile/device_library.h"
#include "support/paths.h"

namespace chip::passes {
namespace {

std::string libraryPath() { return dataFile("device_library.bc"); }

void linkDeviceLibrary(Module& module) {
  const std::string path = libraryPath();
  std::unique_ptr<Module> library = readDeviceLibrary(module.getContext());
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

std::unique_ptr<Module> readDeviceLibrary(LLVMContext& context) {
  SMDiagnostic problem;
  std::unique_ptr<Module> library = getLazyIRFileModule(libraryPath(), problem, context);
  if (!library) refuse("cannot read " + libraryPath() + ": " + problem.getMessage());
  return library;
}

}  // namespace chip::passes
