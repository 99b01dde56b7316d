// hipconfig: tells build files where HIP is, as ROCm's does.
#include <getopt.h>
#include <unistd.h>

#include <cstdio>

#include "support/paths.h"
#include "tools/platform_macros.h"
#include "tools/shell_text.h"
#include "tools/version.h"

namespace {

using namespace chip;
using namespace chip::tools;

struct Fact {
  char letter;
  const char* option;
  const char* label;
  std::string value;
};

std::vector<Fact> facts() {
  const std::string root = installRoot();
  const bool isAmd = code::environmentAsksForAmd();
  return {
      {'v', "version", "HIP version", hipVersion()},
      {'p', "path", "HIP_PATH", root},
      {'R', "rocmpath", "ROCM_PATH", root},
      {'c', "compiler", "HIP_COMPILER", "clang"},
      {'P', "platform", "HIP_PLATFORM", isAmd ? "amd" : "spirv"},
      {'r', "runtime", "HIP_RUNTIME", isAmd ? "rocclr" : "chip"},
      {'l', "hipclangpath", "HIP_CLANG_PATH", helperProgram("bin")},
      {'C', "cpp_config", "CPP_CONFIG",
       ' ' + shellText({platformMacro(isAmd), "-I" + root + "/include"})},
  };
}

std::string usage() {
  std::string text = "usage: hipconfig [OPTION...]\n";
  for (const Fact& fact : facts())
    text += concat("  -", fact.letter, ", --", fact.option, ": print ", fact.label, '\n');
  return text +
         "  -f, --full: print them all, as with no option\n"
         "  -n, --newline: end with a new line\n"
         "      --check: check that the toolchain is in place\n";
}

std::string everything() {
  std::string text;
  for (const Fact& fact : facts()) text += concat(fact.label, ": ", fact.value, '\n');
  return text;
}

bool checkToolchain() {
  bool isWhole = true;
  for (const char* name : {"clang++", "clang-offload-bundler", "llvm-spirv", "chip-jit"}) {
    const bool runs = access(helperProgram(name).c_str(), X_OK) == 0;
    std::printf("%s: %s\n", helperProgram(name).c_str(), runs ? "good" : "MISSING");
    isWhole &= runs;
  }
  return isWhole;
}

}  // namespace

int main(int argc, char** argv) {
  // Build files ask these programs which architectures to compile for.
  if (isOneOf(std::filesystem::path(argv[0]).filename().string(),
              {"rocm_agent_enumerator", "amdgpu-arch", "offload-arch"}))
    return std::puts(code::detectedAmdTarget().id.c_str()), EXIT_SUCCESS;

  const std::vector<Fact> known = facts();
  std::string letters = "fnh";
  std::vector<option> options{{"full", 0, nullptr, 'f'},
                              {"newline", 0, nullptr, 'n'},
                              {"help", 0, nullptr, 'h'},
                              {"check", 0, nullptr, 'k'}};
  for (const Fact& fact : known) {
    letters += fact.letter;
    options.push_back({fact.option, 0, nullptr, fact.letter});
  }
  options.push_back({});

  // CMake uses an answer unstripped, so one ends with a new line only on request.
  std::string answer;
  bool endsLine = false;
  for (int c; (c = getopt_long(argc, argv, letters.c_str(), options.data(), nullptr)) != -1;) {
    if (c == 'h') return std::fputs(usage().c_str(), stdout), EXIT_SUCCESS;
    if (c == '?') return std::fputs(usage().c_str(), stderr), EXIT_FAILURE;
    if (c == 'k') return checkToolchain() ? EXIT_SUCCESS : EXIT_FAILURE;
    endsLine |= c == 'n';
    if (c == 'n') continue;
    if (!answer.empty()) answer += '\n';
    answer += c == 'f' ? everything() : std::ranges::find(known, c, &Fact::letter)->value;
  }
  if (optind < argc) return std::fputs(usage().c_str(), stderr), EXIT_FAILURE;
  std::printf("%s%s", (answer.empty() ? everything() : answer).c_str(), endsLine ? "\n" : "");
}
