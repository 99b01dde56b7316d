#include "code/specialise.h"

#include "code/description_text.h"
#include "code/hash.h"
#include "support/build_id.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace chip::code {
namespace {

namespace fs = std::filesystem;

fs::path specialiser() { return helperProgram("chip-jit"); }

std::string adviceWithoutSpecialiser(const Target& target) {
  constexpr const char* kInstall =
      "install CHIP's toolchain, or its small runtime, on this machine";
  if (target.kind != TargetKind::Nvidia) return kInstall;
  return concat(kInstall, ", or compile with --offload-arch=sm_", target.nvidiaArchitecture);
}

}  // namespace

Image specialise(std::string_view spirv, const KernelDescription& kernel, const Target& target,
                 const std::stop_token& stop) {
  if (!hasSpecialiser()) {
    throw Error(
        Failure::NoCodeForDevice,
        concat("kernel ", demangled(kernel.name), " must be specialised for this device, but ",
               specialiser(), " is missing: ", adviceWithoutSpecialiser(target)));
  }
  const ScratchFolder scratch;
  writeFile(scratch / "kernel.spv", spirv);
  const ProcessResult result = runProcess(
      {specialiser(), "--kernel", toText(kernel), "--target", toText(target), "--output",
       scratch / "image", "--coarsening-output", scratch / "coarsening", scratch / "kernel.spv"},
      {.stop = stop, .temporaryFolder = scratch.path()});
  if (result.status != 0 || !fs::exists(scratch / "image")) {
    throw Error(Failure::BuildFailed, concat("kernel ", demangled(kernel.name),
                                             " cannot be specialised for this device (", "status ",
                                             result.status, "): ", trimmed(result.output)));
  }
  return {readFile(scratch / "image"), coarseningFromText(readFile(scratch / "coarsening"))};
}

bool hasSpecialiser() { return fs::exists(specialiser()); }

std::string specialiserIdentity() { return hashOf(buildIdOf(specialiser())); }

}  // namespace chip::code
