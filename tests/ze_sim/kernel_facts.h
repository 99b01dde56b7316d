// What the executor must know of a kernel to run it, read back from its SPIR-V.
#pragma once

#include <string_view>
#include <vector>

#include "code/description.h"
#include "code/signature.h"

namespace ze_sim {

struct KernelCode {
  chip::code::Signature signature;
  // What matters to chip-jit; it lists no arguments.
  chip::code::KernelDescription description;
  // Through its call graph; a double, as the count is exponential in the depth.
  double callPaths = 1;
  size_t barriers = 0;  // in its module
};

// One for each entry point. Throws chip::Error.
std::vector<KernelCode> kernelsOf(std::string_view module);

}  // namespace ze_sim
