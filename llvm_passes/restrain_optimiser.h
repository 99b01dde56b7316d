// Clang optimises device code as if for a CPU, before our passes know any pointer's address space.
#pragma once

#include <llvm/Support/CommandLine.h>

namespace chip::passes {

// Only options turn these off. The process compiles nothing but device code.
inline void restrainOptimiser() {
  const auto set = [](llvm::StringRef name, llvm::StringRef value) {
    llvm::cl::getRegisteredOptions().lookup(name)->addOccurrence(0, name, value);
  };
  // A device has no library to call, and a short loop that became memmove pins its array in memory.
  set("disable-loop-idiom-memset", "true");
  set("disable-loop-idiom-memcpy", "true");
  // It would merge an access to shared memory and one to global memory into a generic one.
  set("sink-common-insts", "false");
}

}  // namespace chip::passes
