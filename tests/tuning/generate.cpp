// Writes a HIP program of random kernels whose threads are independent, so that tuning may coarsen
// them. Its output must not depend on CHIP_TUNE.
#include <fstream>
#include <iostream>
#include <random>

#include "support/text.h"

namespace {

using chip::concat;

class KernelWriter {
 public:
  explicit KernelWriter(uint32_t seed) : name_(concat("kernel", seed)), random_(seed) {}

  std::string definition() {
    const std::string frame =
        choose({"if (x < sizes.width && y < sizes.height)",
                "if (x < sizes.width && y < sizes.height && x != k)",
                "for (; x < sizes.width && y < sizes.height; x += int(gridDim.x * blockDim.x))"});
    return concat("__global__ void ", name_, '(', type_, "* out, const ", type_, "* own, const ",
                  type_, "* table, Sizes sizes, int k) {\n  using T = ", type_,
                  ";\n  int x = threadX();\n  const int y = threadY();\n  ", frame, " {\n  const ",
                  choose({"int", "unsigned", "size_t"}), " i = y * sizes.width + x;\n  T v = own[",
                  cell(), "];\n", statements(2), "  out[", cell(), "] = v;\n  }\n}\n");
  }

  std::string launches() {
    return concat("  launchInManyWays(buffers, \"", name_, "\", ", name_, ", dim3(",
                  choose({"256", "96", "32", "6", "16, 16", "32, 3"}), "));\n");
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }
  std::string choose(std::initializer_list<std::string> options) {
    return options.begin()[below(options.size())];
  }

  std::string cell() { return concat("i * ", cells_, " + ", below(cells_)); }

  std::string index(unsigned depth = 2) {
    if (depth == 0)
      return choose({"i", "x", "y", "k", "threadIdx.x", "blockIdx.x", "sizes.step", "sizes.width",
                     "4", "64"});
    const std::string left = index(below(depth)), right = index(below(depth));
    if (below(3) == 0)
      return concat('(', left, choose({" / ", " % "}),
                    choose({"sizes.width", "k", "12", "8", "3", "blockDim.x"}), ')');
    if (below(5) == 0)
      return concat('(', left, choose({" >> 1", " >> 4", " & 255", " & ~3", " ^ 16", " | 1"}), ')');
    return concat('(', left, choose({" + ", " + ", " * "}), right, ')');
  }

  std::string condition() {
    if (below(3) == 0) return concat("v > T(", choose({"0.5", "100"}), ')');
    const std::string left = index(1), right = index(1);
    return concat("int(", left, ')', choose({" < ", " <= ", " > ", " >= ", " == ", " != "}), "int(",
                  right, ')');
  }

  std::string value() {
    switch (below(6)) {
      case 0:
        return concat("own[", cell(), ']');
      case 1:
        return concat("T(", index(), " & 127)");
      case 2:
        return type_ == "float" ? concat(choose({"sinf", "__cosf", "sqrtf", "log1pf"}), "(float(",
                                         index(1), " & 127))")
                                : "T(k)";
      case 3:
        return concat("table[x % 512 + ", below(5), ']');
      default:
        return concat("table[unsigned(", index(), ") % kTableSize]");
    }
  }

  std::string statement(unsigned depth) {
    switch (below(depth == 0 ? 3 : 7)) {
      case 0:
        return concat("out[", cell(), "] ", choose({"=", "+="}), ' ', value(), ';');
      case 1:
      case 2:
        return concat("v = T(v * T(3) + ", value(), ");");
      case 3:
        return concat("if (", condition(), ") return;");
      case 4:
        return concat("if (", condition(), ") {\n", statements(depth - 1), "  } else {\n",
                      statements(depth - 1), "  }");
      default:
        return concat("for (int r = 0; r < int(",
                      choose({"sizes.rounds", "sizes.step", "k % 4", "x % 3"}), "); ++r) {\n",
                      statements(depth - 1), "  }");
    }
  }

  std::string statements(unsigned depth) {
    std::string text;
    for (unsigned count = 1 + below(3); count > 0; --count)
      text += concat("  ", statement(depth), '\n');
    return text;
  }

  const std::string name_;
  std::mt19937 random_;
  const std::string type_ = choose({"float", "float", "unsigned", "uint16_t", "uint8_t"});
  const unsigned cells_ = below(4) == 0 ? 3 : 1;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: generate_tunable FIRST_SEED COUNT OUTPUT.hip\n";
    return 1;
  }
  const uint32_t first = std::stoul(argv[1]), end = first + std::stoul(argv[2]);
  std::ofstream out(argv[3]);
  out << "#include \"tuning/random_support.h\"\n\n";
  std::string launches;
  for (uint32_t seed = first; seed < end; ++seed) {
    KernelWriter writer(seed);
    out << writer.definition() << '\n';
    launches += writer.launches();
  }
  out << "int main() {\n  const Buffers buffers;\n" << launches << "  return pass();\n}\n";
  out.close();
  return out ? 0 : 1;
}
