// Writes each kernel of a compiled file as the image that a driver would get, so that tests can
// hand them to validators and to offline compilers.
#include <cstdio>
#include <cstdlib>

#include "code/check_abi.h"
#include "code/code_object.h"
#include "code/description_text.h"
#include "code/hash.h"
#include "code/signature.h"
#include "support/files.h"
#include "support/text.h"

namespace {

using namespace chip;

constexpr const char* kUsage = R"(usage: chip-kernels FILE FOLDER [TARGET [checked]]
FILE is a program, library, object or code object from hipcc. TARGET is a code::Target as JSON,
such as {"kind":"intel-gpu"} or {"kind":"nvidia","nvidiaArchitecture":90}. Each kernel goes to FOLDER/HASH.spv or
.ptx, named by its contents, and gets a line: the path, "fp64", "fp64-calls" or "-", and the
kernel's name.
With TARGET "module", whole modules are written instead, as hipcc made them. With "checked",
kernels have the fullest form of the memory checker's guards.
)";

void emit(const std::filesystem::path& folder, std::string_view image, std::string_view extension,
          std::string_view note) {
  const std::filesystem::path path = folder / concat(code::hashOf(image), extension);
  writeFile(path, image);
  std::puts(concat(path.string(), '\t', note).c_str());
}

void emitAll(const code::CodeObject& object, const std::filesystem::path& folder,
             std::string_view targetText, bool checked) {
  if (targetText == "module") return emit(folder, object.spirv(), ".spv", "-\tmodule");
  const code::Target asked = code::targetFromText(targetText);
  for (const std::string& name : object.kernelNames()) {
    code::KernelDescription kernel = *object.findKernel(name);
    if (checked) kernel = code::withMemoryChecks(kernel, code::MemoryChecks::AnyAllocation);
    code::Target target = asked;
    if (code::runsAsVectors(kernel, asked))
      target.blocks =
          blockClassOf(kernel, asked, asked.blocks.widthFactor, 1, asked.blocks.maxThreads);
    emit(folder, object.image(kernel, target).bytes, target.nvidiaArchitecture ? ".ptx" : ".spv",
         concat(kernel.hasDoubleMathInCalls ? "fp64-calls"
                : kernel.usesDoubles        ? "fp64"
                                            : "-",
                '\t', demangled(name)));
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 5) return std::fputs(kUsage, stderr), EXIT_FAILURE;
  const std::string file = readFile(argv[1]);
  const char* target = argc >= 4 ? argv[3] : "{}";
  std::filesystem::create_directories(argv[2]);
  // Clang's bundles start with their host entry; a bundle of PTX inside one does not.
  constexpr std::string_view kMagic = "__CLANG_OFFLOAD_BUNDLE__";
  constexpr size_t kFirstId = kMagic.size() + 4 * sizeof(uint64_t);
  size_t found = 0;
  for (size_t at = file.find(kMagic); at != std::string::npos; at = file.find(kMagic, at + 1)) {
    if (!std::string_view(file).substr(at + kFirstId).starts_with("host-")) continue;
    emitAll(code::CodeObject(std::string_view(file).substr(at)), argv[2], target, argc == 5);
    ++found;
  }
  if (found == 0) emitAll(code::CodeObject(file), argv[2], target, argc == 5);
} catch (const std::exception& error) {
  std::fprintf(stderr, "chip-kernels: %s\n", error.what());
  return EXIT_FAILURE;
}
