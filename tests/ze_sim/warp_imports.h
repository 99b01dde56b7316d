#pragma once

#include <string>
#include <string_view>

namespace ze_sim {

// Turns the sub-group instructions that chip-jit makes for Intel's GPUs back into the warp imports
// of include/hip/device/warp.h, each for the lanes that execute it together.
std::string withWarpImports(std::string_view module);

}  // namespace ze_sim
