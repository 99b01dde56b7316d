#pragma once

#include <llvm/Support/CommandLine.h>

namespace chip::passes {

// For what LLVM lets only its command line set. It holds for the whole process.
inline void setLlvmOption(llvm::StringRef name, llvm::StringRef value) {
  llvm::cl::getRegisteredOptions().lookup(name)->addOccurrence(0, name, value);
}

}  // namespace chip::passes
