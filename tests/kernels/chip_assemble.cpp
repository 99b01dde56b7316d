// chip-assemble ARCHITECTURE FILE...: assembles each file of PTX to FILE.cubin, as the runtime
// would.
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <span>

#include "backend/ptx_assembler.h"
#include "support/files.h"
#include "support/text.h"

int main(int argc, char** argv) try {
  constexpr int kSkipped = 4;
  if (argc < 3) return EXIT_FAILURE;
  // It is then found by its name, as a driver's own would be.
  if (!dlopen(PTX_ASSEMBLER, RTLD_LAZY))
    return std::puts("Skipped: scripts/setup --tests installs NVIDIA's assembler"), kSkipped;
  for (const char* file : std::span(argv + 2, argv + argc)) {
    const auto cubin = chip::backend::assemblePtx(chip::readFile(file), std::stoi(argv[1]), {});
    if (!cubin) throw std::runtime_error(chip::concat("the assembler refuses ", file));
    chip::writeFile(chip::concat(file, ".cubin"), *cubin);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "chip-assemble: %s\n", error.what());
  return EXIT_FAILURE;
}
