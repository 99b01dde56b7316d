// Writes a self-checking HIP program of random kernels, with the model's results in it.
#include <fstream>
#include <iostream>

#include "program.h"

int main(int argc, char** argv) {
  if (argc != 4 && argc != 5) {
    std::cerr << "usage: generate_kernels FIRST_SEED COUNT OUTPUT.hip [WARP_SIZE]\n";
    return 1;
  }
  const uint32_t first = std::stoul(argv[1]), end = first + std::stoul(argv[2]);
  const unsigned warpSize = argc == 5 ? std::stoul(argv[4]) : 32;
  std::ofstream out(argv[3]);
  out << "#include \"fuzz/support.h\"\n\nstatic_assert(warpSize == " << warpSize << ");\n\n";
  for (uint32_t seed = first; seed < end; ++seed) out << print(fuzz::generate(seed)) << '\n';
  out << "int main() {\n  bool right = true;\n";
  for (uint32_t seed = first; seed < end; ++seed) {
    const fuzz::Kernel kernel = fuzz::generate(seed);
    out << "  right &= agrees(kernel" << seed << ", " << seed << ", dim3(" << kernel.shape[0]
        << ", " << kernel.shape[1] << ", " << kernel.shape[2] << "), {";
    for (const uint32_t result : model(kernel, warpSize)) out << result << "u,";
    out << "});\n";
  }
  out << "  EXPECT(right);\n  return pass();\n}\n";
  out.close();
  return out ? 0 : 1;
}
