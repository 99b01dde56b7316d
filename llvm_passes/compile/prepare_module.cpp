// Reads the headers' annotations, and internalises everything that the host cannot name. Code that
// no kernel uses is then deleted before a later pass can reject it.
//
//   define linkonce_odr void @f()      =>   define internal void @f()
//   "chip.launch_bounds"(256) on @k         @k() "chip-max-block-threads"="256"
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "common/amd_imports.h"
#include "common/analyses.h"
#include "common/kernels.h"
#include "common/llvm_versions.h"
#include "common/pass.h"

namespace chip::passes {
namespace {

void readAnnotation(const ConstantStruct& annotation) {
  Value* subject = annotation.getOperand(0)->stripPointerCasts();
  StringRef text;
  getConstantStringInfo(annotation.getOperand(1), text);
  if (auto* variable = dyn_cast<GlobalVariable>(subject); variable && text == "chip.constant")
    variable->setMetadata(kConstantMetadata, MDNode::get(variable->getContext(), {}));
  if (auto* kernel = dyn_cast<Function>(subject); kernel && text == "chip.wave64")
    kernel->addFnAttr(kWave64Attribute);
  if (auto* kernel = dyn_cast<Function>(subject); kernel && text == "chip.launch_bounds") {
    const Constant* bounds = cast<GlobalVariable>(annotation.getOperand(4))->getInitializer();
    const uint64_t threads = cast<ConstantInt>(bounds->getAggregateElement(0u))->getZExtValue();
    kernel->addFnAttr(kMaxBlockThreadsAttribute, std::to_string(threads));
  }
}

void readAnnotations(Module& module) {
  GlobalVariable* list = module.getNamedGlobal("llvm.global.annotations");
  if (!list) return;
  for (Value* annotation : list->getInitializer()->operands())
    readAnnotation(*cast<ConstantStruct>(annotation));
  list->eraseFromParent();
}

void setVisibleToHost(GlobalObject& global, bool visible) {
  if (global.isDeclaration()) return;
  global.setLinkage(GlobalValue::ExternalLinkage);
  global.setVisibility(GlobalValue::DefaultVisibility);
  global.setComdat(nullptr);
  if (!visible) global.setLinkage(GlobalValue::InternalLinkage);
}

void spreadWaveSize(Module& module) {
  if (all_of(module, [](const Function& function) { return warpSizeOf(function) == kWarpSize; }))
    return;
  for (Function* function : definitionsOf(module))
    if (!isKernel(*function)) function->addFnAttr(kWave64Attribute);
}

void prepareModule(Module& module) {
  setTriple(module, Triple("spirv64"));
  readAnnotations(module);
  spreadWaveSize(module);
  // Naming the native widths keeps the optimiser from inventing most others.
  module.setDataLayout(Regex("-n[0-9:]+").sub("", module.getDataLayoutStr()) + "-n8:16:32");

  SmallVector<GlobalValue*> used;
  collectUsedGlobalVariables(module, used, /*CompilerUsed=*/true);
  collectUsedGlobalVariables(module, used, /*CompilerUsed=*/false);
  const SmallPtrSet<GlobalValue*, 16> usedByHost(used.begin(), used.end());
  removeFromUsedLists(module, [](Constant*) { return true; });

  for (GlobalAlias& alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalVariable& variable : module.globals()) {
    setVisibleToHost(variable,
                     variable.getAddressSpace() == kGlobal &&
                         !variable.getName().starts_with("__hip_cuid_") &&
                         (variable.isExternallyInitialized() || usedByHost.contains(&variable)));
  }
  for (Function& function : module) {
    setVisibleToHost(function, isKernel(function));
    // Beside optnone, noinline comes from -O0 and not from the source.
    if (function.hasOptNone()) function.removeFnAttr(Attribute::NoInline);
    function.removeFnAttr(Attribute::OptimizeNone);
    function.removeDeadConstantUsers();
  }
  Analyses().run(module, "globaldce,function(sroa,instsimplify,simplifycfg),globaldce");
}

const RegisterPass kPass("chip-prepare-module", prepareModule);

}  // namespace
}  // namespace chip::passes
