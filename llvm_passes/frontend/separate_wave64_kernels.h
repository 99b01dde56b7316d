// The linker keeps one of a template's instances, though files that are built for different widths
// have different kernels. So in host code for waves of 64, those instances have names of their own.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace chip::passes {

inline void separateWave64Kernels(llvm::Module& module) {
  const auto rename = [&](llvm::GlobalObject* object) {
    if (!object || !object->hasLinkOnceLinkage()) return;
    object->setName(object->getName() + ".wave64");
    if (object->hasComdat()) object->setComdat(module.getOrInsertComdat(object->getName()));
  };
  llvm::Function* registration = module.getFunction("__hipRegisterFunction");
  if (!registration) return;
  for (llvm::User* call : registration->users()) {
    auto* handle = llvm::dyn_cast<llvm::GlobalVariable>(call->getOperand(1));
    rename(handle);
    if (handle && handle->hasInitializer())
      rename(llvm::dyn_cast<llvm::Function>(handle->getInitializer()));
  }
}

}  // namespace chip::passes
