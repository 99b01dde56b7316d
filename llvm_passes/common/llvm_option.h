#pragma once

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ErrorHandling.h>

namespace chip::passes {

// For what LLVM lets only its command line set. It holds for the whole process.
inline void setLlvmOption(llvm::StringRef name, llvm::StringRef value) {
  llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup(name);
  if (!option || option->addOccurrence(0, name, value)) {
    llvm::report_fatal_error("CHIP needs LLVM's option -" + name + ", which this LLVM lacks",
                             /*gen_crash_diag=*/false);
  }
}

}  // namespace chip::passes
