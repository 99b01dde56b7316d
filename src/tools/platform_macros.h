// The macros that tell a source which platform and chip it is compiled for.
#pragma once

#include "code/amd_target.h"
#include "tools/arguments.h"

namespace chip::tools {

// For any compiler of host code.
inline std::string platformMacro(bool isAmd) {
  return isAmd ? "-D__HIP_PLATFORM_AMD__" : "-D__HIP_PLATFORM_SPIRV__";
}

// Options for Clang that define what it would for the chip, in the host's pass and the device's.
Arguments chipMacros(const code::AmdTarget& target);

}  // namespace chip::tools
