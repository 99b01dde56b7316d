// The compiler driver: Clang, with the options that compile and link HIP for CHIP. It is hipcc,
// cucc or ROCm's Clang, by the name that it is run under.
#include <cstdio>
#include <cstdlib>

#include "support/environment.h"
#include "support/paths.h"
#include "support/process.h"
#include "tools/hipcc_command.h"
#include "tools/nvcc_options.h"
#include "tools/platform_macros.h"
#include "tools/response_files.h"
#include "tools/shell_text.h"
#include "tools/version.h"

namespace {

using namespace chip;
using namespace chip::tools;

std::string programName(const char* path) { return std::filesystem::path(path).filename(); }

Dialect dialectOf(std::string_view program) {
  if (program.ends_with("clang++")) return Dialect::ClangCxx;
  if (program.ends_with("clang")) return Dialect::ClangC;
  return isOneOf(program, {"cucc", "nvcc"}) ? Dialect::Cucc : Dialect::Hipcc;
}

Request withAppendedFlags(Arguments given, Dialect dialect) {
  const Request plain(given, dialect);
  if (plain.hasSources)
    append(given, argumentsIn(environmentVariable("HIPCC_COMPILE_FLAGS_APPEND")));
  if (plain.hasInputs && !plain.stopsBeforeLinking && !plain.isDeviceOnly)
    append(given, argumentsIn(environmentVariable("HIPCC_LINK_FLAGS_APPEND")));
  return {given, dialect};
}

// Whether the answer is all that was asked for.
bool answerQuestion(const Arguments& given, Dialect dialect) {
  const auto has = [&](std::string_view option) { return std::ranges::count(given, option) > 0; };
  // Build files read the number after "release".
  if (dialect == Dialect::Cucc && (has("--version") || has("-V")))
    std::puts("cucc: CHIP's compiler for CUDA, release 12.0, V12.0.0");
  if (has("--version")) std::printf("HIP version: %s\n", hipVersion().c_str());
  if (has("--short-version")) return std::puts(hipVersion().c_str()), true;
  if (has("--cxxflags")) std::puts(shellText(preprocessorOptions({given, dialect})).c_str());
  // For the CMake package, where the compiler is Clang itself.
  if (has("--chip-macros")) {
    if (const auto target = Request(given, dialect).amdTarget)
      std::puts(shellText(chipMacros(*target)).c_str());
    return true;
  }
  if (has("--ldflags")) std::puts(shellText(linkerOptions()).c_str());
  return has("--cxxflags") || has("--ldflags");
}

void reportAsAsked(const Arguments& given, const Request& request, const Arguments& command) {
  enum { kCommand = 1, kPaths = 2, kArguments = 4 };
  const long wanted = std::strtol(environmentVariable("HIPCC_VERBOSE").c_str(), nullptr, 0);
  if (wanted & kPaths)
    std::printf("HIP_PATH=%s\nHIP_PLATFORM=%s\n", installRoot().c_str(),
                request.amdTarget ? "amd" : "spirv");
  if (wanted & kArguments) std::printf("hipcc-args: %s\n", shellText(given).c_str());
  if (wanted & kCommand) std::printf("hipcc-cmd: %s\n", shellText(command).c_str());
}

int run(const Arguments& given, Dialect dialect) {
  const bool isWrapper = dialect == Dialect::Hipcc || dialect == Dialect::Cucc;
  if (isWrapper && answerQuestion(given, dialect)) return EXIT_SUCCESS;
  const Request request = isWrapper ? withAppendedFlags(given, dialect) : Request(given, dialect);
  if (request.hasHipSources) temporaryFolder();  // Clang would fail without naming TMPDIR
  const ClangCommand command = clangCommand(request);
  if (isWrapper) reportAsAsked(given, request, command.arguments);
  std::fflush(stdout);

  std::string architectures;
  for (const unsigned architecture : request.ptxArchitectures)
    architectures += concat(architecture, ' ');
  setenv(kPtxArchitecturesVariable, architectures.c_str(), 1);
  const Arguments clang = withinSystemLimits(command.arguments);
  if (!command.scratch) replaceProcess(clang);
  return runShowingOutput(clang);
}

}  // namespace

int main(int argc, char** argv) try {
  const Arguments given = withOptionFilesRespelt({argv + 1, argv + argc});
  return run(withResponseFilesExpanded(given), dialectOf(programName(argv[0])));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: error: %s\n", programName(argv[0]).c_str(), error.what());
  return EXIT_FAILURE;
}
