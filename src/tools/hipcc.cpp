// The compiler driver: Clang, with the options that compile and link HIP for CHIP. It is hipcc,
// cucc or ROCm's Clang, by the name that it is run under.
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/StringSaver.h>

#include <cstdio>
#include <cstdlib>

#include "support/paths.h"
#include "support/process.h"
#include "tools/hipcc_command.h"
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

Arguments withResponseFilesExpanded(char** first, char** last) {
  llvm::SmallVector<const char*> arguments(first, last);
  llvm::BumpPtrAllocator storage;
  llvm::cl::ExpansionContext context(storage, llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = context.expandResponseFiles(arguments))
    throw Error(Failure::InvalidArgument, llvm::toString(std::move(error)));
  return {arguments.begin(), arguments.end()};
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

Arguments argumentsIn(const std::string& text) {
  llvm::SmallVector<const char*> arguments;
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::cl::TokenizeGNUCommandLine(text, saver, arguments);
  return {arguments.begin(), arguments.end()};
}

Request withAppendedFlags(Arguments given, Dialect dialect) {
  const Request plain(given, dialect);
  if (plain.hasSources) append(given, argumentsIn(variable("HIPCC_COMPILE_FLAGS_APPEND")));
  if (plain.hasInputs && !plain.stopsBeforeLinking && !plain.isDeviceOnly)
    append(given, argumentsIn(variable("HIPCC_LINK_FLAGS_APPEND")));
  return {given, dialect};
}

// Whether the answer is all that was asked for.
bool answerQuestion(const Arguments& given) {
  const auto has = [&](std::string_view option) { return std::ranges::count(given, option) > 0; };
  if (has("--version")) std::printf("HIP version: %s\n", hipVersion().c_str());
  if (has("--short-version")) return std::puts(hipVersion().c_str()), true;
  if (has("--cxxflags")) std::puts(shellText(preprocessorOptions()).c_str());
  if (has("--ldflags")) std::puts(shellText(linkerOptions()).c_str());
  return has("--cxxflags") || has("--ldflags");
}

void reportAsAsked(const Arguments& given, const Arguments& command) {
  enum { kCommand = 1, kPaths = 2, kArguments = 4 };
  const long wanted = std::strtol(variable("HIPCC_VERBOSE").c_str(), nullptr, 0);
  if (wanted & kPaths) std::printf("HIP_PATH=%s\nHIP_PLATFORM=spirv\n", installRoot().c_str());
  if (wanted & kArguments) std::printf("hipcc-args: %s\n", shellText(given).c_str());
  if (wanted & kCommand) std::printf("hipcc-cmd: %s\n", shellText(command).c_str());
}

int run(const Arguments& given, Dialect dialect) {
  const bool isWrapper = dialect == Dialect::Hipcc || dialect == Dialect::Cucc;
  if (isWrapper && answerQuestion(given)) return EXIT_SUCCESS;
  const Request request = isWrapper ? withAppendedFlags(given, dialect) : Request(given, dialect);
  const ClangCommand command = clangCommand(request);
  if (isWrapper) reportAsAsked(given, command.arguments);
  std::fflush(stdout);

  std::string architectures;
  for (const unsigned architecture : request.ptxArchitectures)
    architectures += concat(architecture, ' ');
  setenv(kPtxArchitecturesVariable, architectures.c_str(), 1);
  if (!command.scratch) replaceProcess(command.arguments);
  const ProcessResult result = runProcess(command.arguments);
  std::fputs(result.output.c_str(), stderr);
  return result.status;
}

}  // namespace

int main(int argc, char** argv) try {
  return run(withResponseFilesExpanded(argv + 1, argv + argc), dialectOf(programName(argv[0])));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: error: %s\n", programName(argv[0]).c_str(), error.what());
  return EXIT_FAILURE;
}
