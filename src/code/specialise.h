// Runs chip-jit, which holds the LLVM that libCHIP must not load.
#pragma once

#include <stop_token>
#include <string>
#include <string_view>

#include "code/description.h"
#include "code/image.h"
#include "code/target.h"

namespace chip::code {

// Takes the SPIR-V of one kernel, and gives SPIR-V or PTX for the target.
// Throws Failure::BuildFailed, also if it is stopped, or Failure::NoCodeForDevice if there is no
// chip-jit.
Image specialise(std::string_view spirv, const KernelDescription& kernel, const Target& target,
                 const std::stop_token& stop = {});

bool hasSpecialiser();

// Changes when chip-jit's code does, and is the same for every copy or installation of one build.
std::string specialiserIdentity();

}  // namespace chip::code
