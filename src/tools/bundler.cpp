// Stands in for clang-offload-bundler, the only step after the SPIR-V translator. It gives the
// module its checksum, and adds an input for each --offload-arch=sm_NN, with the PTX of every
// kernel.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <future>

#include "code/bundle.h"
#include "code/checksum.h"
#include "code/code_object.h"
#include "code/spirv.h"
#include "support/cores.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"
#include "tools/hipcc_command.h"

namespace {

using namespace chip;
using tools::Arguments;

constexpr std::string_view kInputOption = "-input=";

// Empty when Clang is bundling something else, such as bitcode for -fgpu-rdc.
std::string sealSpirvInput(const Arguments& arguments) {
  for (const std::string& argument : arguments) {
    if (!argument.starts_with(kInputOption)) continue;
    const std::string file = argument.substr(kInputOption.size());
    const std::string bytes = readFile(file);
    if (!code::isSpirv(bytes)) continue;
    std::string sealed = code::withChecksum(bytes);
    writeFile(file, sealed);
    return sealed;
  }
  return {};
}

std::string ptxBundle(const code::CodeObject& object, uint32_t architecture) {
  const Arguments names = object.kernelNames();
  Arguments images(names.size());
  std::atomic<size_t> next = 0;
  const auto buildSome = [&] {
    for (size_t i; (i = next++) < names.size();)
      images[i] = object
                      .image(*object.findKernel(names[i]),
                             {.kind = code::TargetKind::Nvidia, .nvidiaArchitecture = architecture})
                      .bytes;
  };
  std::vector<std::future<void>> workers(std::min(names.size(), usableCores()));
  for (auto& worker : workers) worker = std::async(std::launch::async, buildSome);
  for (auto& worker : workers) worker.get();

  std::vector<code::BundleEntry> entries;
  for (size_t i = 0; i < names.size(); ++i) entries.push_back({names[i], images[i]});
  return code::writeBundle(entries);
}

void addPtx(Arguments& arguments, std::string_view spirv, const ScratchFolder& scratch) {
  const code::CodeObject object(spirv);
  std::istringstream architectures(environmentVariable(tools::kPtxArchitecturesVariable));
  for (uint32_t architecture = 0; architectures >> architecture;) {
    const std::string id = concat(code::kPtxEntryPrefix, architecture);
    writeFile(scratch / id, ptxBundle(object, architecture));
    arguments.push_back("-targets=" + id);
    arguments.push_back(concat(kInputOption, (scratch / id).string()));
  }
}

}  // namespace

int main(int argc, char** argv) try {
  Arguments arguments(argv, argv + argc);
  // It looks for llvm-objcopy beside the name that it is run by.
  arguments[0] = std::filesystem::canonical(helperProgram("clang-offload-bundler"));
  const ScratchFolder scratch;
  if (const std::string spirv = sealSpirvInput(arguments); !spirv.empty())
    addPtx(arguments, spirv, scratch);
  return runShowingOutput(arguments);
} catch (const std::exception& error) {
  std::fprintf(stderr, "hipcc: error: %s\n", error.what());
  return EXIT_FAILURE;
}
