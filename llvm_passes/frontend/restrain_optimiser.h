// Clang optimises device code as if for a CPU, before our passes know any pointer's address space.
#pragma once

#include <clang/Basic/CodeGenOptions.h>
#include <llvm/Passes/PassBuilder.h>

#include "common/keep_wrap_flags.h"
#include "common/llvm_option.h"

namespace chip::passes {

// The process compiles nothing but device code.
inline void restrainOptimiser(clang::CodeGenOptions& options) {
  // A device has no library to call, and a short loop that becomes memmove keeps its array from
  // SROA.
  setLlvmOption("disable-loop-idiom-memset", "true");
  setLlvmOption("disable-loop-idiom-memcpy", "true");
  // It would merge an access to shared memory and one to global memory into a generic one.
  setLlvmOption("sink-common-insts", "false");
  // As for any GPU: copying a block into the arms of a branch keeps lanes from reconverging there.
  setLlvmOption("jump-threading-threshold", "0");
  options.PassBuilderCallbacks.emplace_back([](llvm::PassBuilder& builder) {
    keepWrapFlags(*builder.getPassInstrumentationCallbacks());
  });
}

}  // namespace chip::passes
