// The options by which chip-jit and chip-opt are given a job.
#pragma once

#include <llvm/Support/CommandLine.h>

#include "code/description_text.h"
#include "common/job.h"
#include "common/llvm.h"

namespace chip::passes {

struct JobOptions {
  Job parse(int argc, char** argv, StringRef overview) {
    cl::HideUnrelatedOptions(category);
    cl::ParseCommandLineOptions(argc, argv, overview);
    return {code::kernelFromText(kernel), code::targetFromText(target)};
  }

  cl::OptionCategory category{"CHIP's options"};
  cl::opt<std::string> kernel{"kernel", cl::init("{}"), cl::cat(category),
                              cl::desc("The kernel's description, as JSON")};
  cl::opt<std::string> target{"target", cl::init("{}"), cl::cat(category),
                              cl::desc("The driver, as JSON")};
};

}  // namespace chip::passes
