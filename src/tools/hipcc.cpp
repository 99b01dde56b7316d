// hipcc: Clang, with the options that compile and link HIP for CHIP.
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>

#include <cstdio>
#include <cstdlib>

#include "support/error.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"
#include "tools/archive_device_code.h"
#include "tools/hipcc_command.h"

namespace {

std::vector<std::string> withResponseFilesExpanded(char** first, char** last) {
  llvm::SmallVector<const char*> arguments(first, last);
  llvm::BumpPtrAllocator storage;
  llvm::cl::ExpansionContext context(storage, llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = context.expandResponseFiles(arguments))
    throw chip::Error(chip::Failure::InvalidArgument, llvm::toString(std::move(error)));
  return {arguments.begin(), arguments.end()};
}

int linkWithArchives(chip::tools::ClangCommand command) {
  const chip::ScratchFolder scratch;
  for (const std::string& bundle :
       chip::tools::extractDeviceCode(command.deviceArchives, scratch.path()))
    command.arguments.insert(command.arguments.end(), {"-x", "none", bundle});
  // Clang defines the symbols by which host code finds device code only for archives named by path.
  command.arguments.insert(command.arguments.end(), command.deviceArchives.begin(),
                           command.deviceArchives.end());
  const chip::ProcessResult result = chip::runProcess(command.arguments);
  std::fputs(result.output.c_str(), stderr);
  return result.status;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace chip::tools;
  const ClangCommand command = clangCommand(withResponseFilesExpanded(argv + 1, argv + argc));
  std::string architectures;
  for (const unsigned architecture : command.ptxArchitectures)
    architectures += chip::concat(architecture, ' ');
  setenv(kPtxArchitecturesVariable, architectures.c_str(), 1);
  if (!command.deviceArchives.empty()) return linkWithArchives(command);
  chip::replaceProcess(command.arguments);
} catch (const std::exception& error) {
  std::fprintf(stderr, "hipcc: error: %s\n", error.what());
  return EXIT_FAILURE;
}
