// Turns a request into Clang's command line.
#pragma once

#include <memory>

#include "support/files.h"
#include "tools/request.h"

namespace chip::tools {

// How hipcc tells its bundler which architectures need PTX: numbers, separated by spaces.
inline constexpr const char* kPtxArchitecturesVariable = "CHIP_PTX_ARCHITECTURES";

struct ClangCommand {
  Arguments arguments;                     // the program first
  std::unique_ptr<ScratchFolder> scratch;  // null unless the arguments name files in it
};

ClangCommand clangCommand(const Request& request);

// What a compiler or linker needs to use HIP's host API.
Arguments preprocessorOptions(const Request& request);
Arguments linkerOptions();

}  // namespace chip::tools
