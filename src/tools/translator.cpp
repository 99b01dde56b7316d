// Stands in for llvm-spirv, which Clang runs with every SPIR-V extension allowed. From LLVM 21 that
// would give every module untyped pointers, which drivers refuse.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "support/paths.h"
#include "support/process.h"

int main(int argc, char** argv) try {
  std::vector<std::string> arguments(argv, argv + argc);
  arguments[0] = chip::helperProgram("llvm-spirv");
  std::ranges::replace(
      arguments, std::string("--spirv-ext=+all"),
      "--spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_KHR_no_integer_wrap_decoration");
  chip::replaceProcess(arguments);
} catch (const std::exception& error) {
  std::fprintf(stderr, "hipcc: error: %s\n", error.what());
  return EXIT_FAILURE;
}
