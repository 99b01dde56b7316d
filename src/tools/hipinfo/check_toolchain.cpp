#include "support/environment.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/split.h"
#include "support/text.h"
#include "tools/hipinfo/doctor.h"
#include "tools/hipinfo/probe.h"

namespace chip::doctor {
namespace {

namespace fs = std::filesystem;
using enum Finding::Level;

constexpr const char* kReinstall =
    "Install CHIP again, or in a checkout run scripts/run. A build folder needs the toolchain "
    "that it was made with to stay in place";

struct Part {
  const char* path;
  const char* purpose;
  bool isProgram = false;
  Finding::Level ifMissing = Problem;
};

constexpr Part kParts[] = {
    {"libexec/chip/clang++", "compiles HIP", true},
    {"libexec/chip/llvm-spirv", "makes SPIR-V, also at run time", true},
    {"libexec/chip/chip-jit", "fits kernels to each driver at run time", true},
    {"libexec/chip/chip-assemble", "assembles PTX in parallel"},
    {"libexec/chip/chip-probe", "tests what a CPU driver can link"},
    {"lib/libLLVMHipSpvPasses.so", "lowers kernels for SPIR-V"},
    {"lib/chip/device_library.bc", "holds the device functions"},
    {"lib/chip/libdevice.10.bc", "holds the math functions for NVIDIA GPUs", false, Note},
};

std::string versionIn(const std::string& output) {
  for (const std::string& line : split(output, '\n'))
    if (line.find("version") != line.npos) return concat(": ", trimmed(line));
  return {};
}

Finding checkPart(const Part& part) {
  const fs::path file = installRoot() / part.path;
  const std::string subject = concat(file.string(), ", which ", part.purpose, ", ");
  std::error_code missing;
  if (!fs::exists(file, missing)) {
    const fs::path target = fs::read_symlink(file, missing);
    return {part.ifMissing,
            subject + (target.empty() ? "is missing" : "links to the missing " + target.string()),
            kReinstall};
  }
  if (!part.isProgram) return {Ok, file};
  try {
    const auto [status, output] = runProcess({file, "--version"});
    if (status == 0) return {Ok, file.string() + versionIn(output)};
    return {Problem, concat(subject, "fails with status ", status, excerptOf(output)),
            concat("Look for another LLVM in LD_LIBRARY_PATH. Otherwise: ", kReinstall)};
  } catch (const std::exception& error) {
    return {Problem, concat(subject, "does not start: ", error.what()), kReinstall};
  }
}

Finding tryCompiling(const ScratchFolder& scratch) try {
  const fs::path hipcc = installRoot() / "bin/hipcc";
  writeFile(scratch / "trial.hip",
            "#include <hip/hip_runtime.h>\n"
            "__global__ void kernel(int* out) { *out = 1; }\n"
            "int main() { kernel<<<1, 1>>>(nullptr); }\n");
  const auto [status, output] = runProcess({hipcc, scratch / "trial.hip", "-o", scratch / "trial"});
  if (status == 0) return {Ok, hipcc.string() + " compiles and links a program"};
  return {Problem, concat(hipcc.string(), " cannot build a program", excerptOf(output)),
          "Fix what is listed above. Then see HIPCC_COMPILE_FLAGS_APPEND, HIPCC_LINK_FLAGS_APPEND "
          "and CPATH, and install the C library's headers (libc6-dev)"};
} catch (const std::exception& error) {
  return {Problem, error.what(), kReinstall};
}

std::optional<Finding> checkSearchPath() {
  const fs::path folder = installRoot() / "bin";
  const std::string fix = concat("Put ", folder.string(), " first in PATH");
  std::error_code missing;
  for (const std::string& entry : split(environmentVariable("PATH"), ':')) {
    const fs::path found = fs::path(entry) / "hipcc";
    if (!fs::exists(found, missing)) continue;
    if (fs::equivalent(found, folder / "hipcc", missing)) return std::nullopt;
    return {{Note, concat("the hipcc on PATH is another one, ", found.string()), fix}};
  }
  return {{Note, "hipcc is not on PATH", fix}};
}

}  // namespace

Findings checkToolchain() {
  Findings findings;
  for (const Part& part : kParts) findings.push_back(checkPart(part));
  try {
    findings.push_back(tryCompiling(ScratchFolder(temporaryFolder())));
  } catch (const std::exception& error) {
    findings.push_back({Problem, error.what(), "Set TMPDIR to a folder that you may write to"});
  }
  if (const auto finding = checkSearchPath()) findings.push_back(*finding);
  return findings;
}

}  // namespace chip::doctor
