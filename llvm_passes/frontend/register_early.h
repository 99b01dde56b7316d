// Clang registers a file's kernels and variables after the file's static constructors, and so
// unregisters them before its destructors. Registering first lets both use them.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace chip::passes {

inline void registerEarly(llvm::Module& module) {
  // Programs may use priorities from 101.
  constexpr unsigned kPriority = 100;
  const llvm::Function* registration = module.getFunction("__hip_module_ctor");
  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors");
  if (!registration || !list) return;
  std::vector<llvm::Constant*> entries;
  for (llvm::Value* operand : list->getInitializer()->operands()) {
    auto* entry = llvm::cast<llvm::ConstantStruct>(operand);
    llvm::Constant* priority = entry->getOperand(0);
    if (entry->getOperand(1) == registration)
      priority = llvm::ConstantInt::get(priority->getType(), kPriority);
    entries.push_back(llvm::ConstantStruct::get(entry->getType(), priority, entry->getOperand(1),
                                                entry->getOperand(2)));
  }
  list->setInitializer(
      llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(list->getValueType()), entries));
}

}  // namespace chip::passes
