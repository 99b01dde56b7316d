// hipInfo --doctor, with each finding on a set-up that is broken on purpose.
#include "tools/hipinfo/doctor.h"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "run.h"
#include "support/paths.h"

namespace fs = std::filesystem;

namespace {

// One finding a line, as "LEVEL: TEXT => FIX".
std::string findings(Words settings, Words parts, const std::string& program = hipInfo()) {
  settings.insert(settings.begin(),
                  {"-i", "PATH=/usr/bin:/bin",
                   concat("XDG_CACHE_HOME=", (chip::installRoot() / "tests/cache").string())});
  parts.insert(parts.begin(), {program, "--doctor", "--json"});
  const ProcessResult result = run(settings, parts);
  CAPTURE(result.output);
  const nlohmann::json report = nlohmann::json::parse(result.output);
  std::string lines;
  bool hasProblem = false;
  for (const nlohmann::json& finding : report.at("findings")) {
    std::string text = finding["text"];
    std::ranges::replace(text, '\n', ' ');
    lines += concat(finding.value("level", ""), ": ", text, " => ", finding.value("fix", ""), '\n');
    CHECK(finding.value("fix", "").empty() == (finding["level"] == "ok"));
    hasProblem |= finding["level"] == "problem";
  }
  CHECK(result.status == hasProblem);
  return lines;
}

struct Says : Catch::Matchers::MatcherBase<std::string> {
  explicit Says(Words parts) : parts(std::move(parts)) {}

  bool match(const std::string& lines) const override {
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);) {
      size_t at = 0;
      for (const std::string& part : parts) at = line.find(part, at);
      if (at != line.npos) return true;
    }
    return false;
  }
  std::string describe() const override {
    return "has a line with " + Catch::Detail::stringify(parts);
  }

  Words parts;
};

Says says(Words partsInOrder) { return Says(std::move(partsInOrder)); }

struct Vendors : ScratchFolder {
  Vendors() { add("pocl.icd", poclLibrary() + "\r\n"); }
  void add(const char* name, const std::string& text) const { chip::writeFile(*this / name, text); }
  std::string setting() const { return "OCL_ICD_VENDORS=" + path().string(); }
};

}  // namespace

TEST_CASE("On a sound machine the doctor examines everything, and finds no problem", "[doctor]") {
  const ProcessResult result =
      run({"-i", "PATH=/usr/bin:/bin", "HOME=" + (chip::installRoot() / "tests/cache").string(),
           "OCL_ICD_VENDORS=" TOOLCHAIN "/etc/OpenCL/vendors"},
          {hipInfo(), "--doctor"});
  CHECK_THAT(result.output, has("used as device") && has("clang version") &&
                                has("compiles and links") && has("kernels in") &&
                                has("kernels run on") && has("All is well"));
  CHECK(result.status == 0);
}

TEST_CASE("The doctor says where loaders come from", "[doctor]") {
  const ScratchFolder folder;
  fs::create_symlink(TOOLCHAIN "/lib/libOpenCL.so.1", folder / "libOpenCL.so.1");
  chip::writeFile(folder / "libze_loader.so.1", "damaged");
  CHECK_THAT(
      findings({"LD_LIBRARY_PATH=" + folder.path().string()}, {"loaders"}),
      says({"ok: the OpenCL loader", folder.path()}) &&
          says({"note: the Level Zero loader was not opened", folder.path(), "install libze1"}));
  // Programs never open the toolchain's, unless it shares a prefix with CHIP.
  CHECK_THAT(findings({}, {"loaders"}), !has(TOOLCHAIN));
}

TEST_CASE("The doctor explains each bad .icd file", "[doctor]") {
  const Vendors vendors;
  vendors.add("gone.icd", "/no/such/driver.so\n");
  vendors.add("empty.icd", "\n");
  vendors.add("other.icd", "libm.so.6");
  fs::create_symlink("/no/such/file", vendors / "dangling.icd");
  CHECK_THAT(
      findings({vendors.setting()}, {"drivers"}),
      says({"problem", "gone.icd names /no/such/driver.so", "cannot be loaded", "Install"}) &&
          says({"problem", "empty.icd is empty", "remove it"}) &&
          says({"problem", "other.icd", "not an OpenCL driver", "vendor's driver"}) &&
          says({"problem", "cannot read", "dangling.icd", "readable"}) &&
          says({"ok: used as device", "Portable Computing Language", "pocl.icd"}));
  CHECK_THAT(findings({"OCL_ICD_VENDORS=/no/such/folder", "CHIP_BE=opencl"}, {"drivers"}),
             says({"problem", "/no/such/folder lists no OpenCL driver", "unset it"}) &&
                 says({"problem: programs see no device"}));
}

TEST_CASE("The doctor says why a device is passed over", "[doctor]") {
  const auto [lack, reason] = GENERATE(table<std::string, std::string>(
      {{"spirv", "takes no SPIR-V"}, {"svm", "(SVM)"}, {"devices", "has no device"}}));
  const Vendors vendors;
  vendors.add("unusable.icd", UNUSABLE_DRIVER);
  CHECK_THAT(findings({vendors.setting(), "UNUSABLE_DRIVER_LACKS=" + lack}, {"drivers"}),
             says({"note: passed over", "Unusable", reason, UNUSABLE_DRIVER, "driver"}));
}

TEST_CASE("The doctor says which setting hides a device, and how to choose it", "[doctor]") {
  CHECK_THAT(
      findings({"OCL_ICD_FILENAMES=" + poclLibrary(), "CHIP_PLATFORM=nonesuch"}, {"drivers"}),
      says({"problem", "CHIP_PLATFORM=nonesuch matches nothing", "Portable", "unset"}) &&
          says({"note: passed over", "CHIP_PLATFORM=nonesuch", "CHIP_DEVICE_TYPE=cpu"}));
}

TEST_CASE("The doctor names a driver that does not start, and goes on", "[doctor]") {
  const auto [fault, symptom] = GENERATE(table<std::string, std::string>(
      {{"crash-at-start", "crashed (Segmentation fault)"}, {"no-platform", "has no platform"}}));
  Words settings = brokenDriver(fault);
  settings.push_back("OCL_ICD_FILENAMES=" BROKEN_DRIVER ":" + poclLibrary());
  CHECK_THAT(
      findings(settings, {"drivers", "kernels"}),
      says({BROKEN_DRIVER, symptom, "remove"}) && says({"ok: kernels run on", poclLibrary()}));
}

TEST_CASE("The doctor does not wait for ever", "[doctor]") {
  CHECK_THAT(findings(brokenDriver("hang-at-start"), {"--timeout=1", "drivers"}),
             says({"problem", BROKEN_DRIVER, "hung for 1 s"}));
}

TEST_CASE("The doctor names a driver that cannot run a kernel", "[doctor]") {
  const auto [fault, symptom] = GENERATE(table<std::string, std::string>({
      {"crash-in-build", "crashed (Segmentation fault)"},
      {"fail-build", "the compiler's own words"},
      {"skip-launch", "wrong result"},
  }));
  CHECK_THAT(findings(brokenDriver(fault), {"kernels"}),
             says({"problem: kernels fail on", BROKEN_DRIVER, symptom, "update the driver"}));
}

TEST_CASE("The doctor finds misspelt settings and bad values", "[doctor]") {
  const auto [setting, finding] = GENERATE(table<std::string, Words>({
      {"CHIP_PLATFROM=pocl", {"problem", "misspelt", "Rename it to CHIP_PLATFORM"}},
      {"chip_be=opencl", {"problem", "Rename it to CHIP_BE"}},
      {"CHIP_BACKEND=opencl", {"problem", "Use CHIP_BE"}},
      {"HIP_VISIBLE_DEVICE=0", {"problem", "Rename it to HIP_VISIBLE_DEVICES"}},
      {"OCL_ICD_VENDOR=/etc", {"problem", "Rename it to OCL_ICD_VENDORS"}},
      {"CHIP_GO_MUCH_FASTER=1", {"problem", "no effect", "CHIP_TRACE"}},
      {"CUDA_LAUNCH_BLOCKING=1", {"note", "Use HIP_LAUNCH_BLOCKING"}},
      {"CHIP_BE=metal", {"problem", "level0, opencl"}},
      {"CHIP_DEVICE_TYPE=fpga", {"problem", "gpu, accelerator, cpu, all"}},
      {"CHIP_LOGLEVEL=loud", {"problem", "debug, info"}},
      {"CHIP_CHECK=memroy", {"problem", "arguments, memory, off"}},
      {"CHIP_CACHE_MB=1GB", {"problem", "a whole number"}},
      {"HIP_LAUNCH_BLOCKING=yes", {"problem", "0, 1"}},
      {"HIP_VISIBLE_DEVICES=0;1", {"problem", "not a list of indices"}},
      {"CHIP_TRACE=/no/such/trace.json", {"problem", "cannot be written"}},
      {"CHIP_DUMP_SPIRV=/dev/null/kernels", {"problem", "cannot be written"}},
      {"CHIP_BE= Level0 ", {"ok: CHIP_BE=level0"}},
      {"HIP_PLATFORM=spirv", {"ok: none is set"}},
      {"CHIP_ROOT=/opt/chip", {"ok: none is set"}},
      {"CHIP_TRACE=1", {"ok: CHIP_TRACE=summary"}},
      {"CHIP_DUMP_SPIRV=Off", {"ok: CHIP_DUMP_SPIRV= =>"}},
      {"HIP_PATH=/opt/chip", {"ok: none is set"}},
  }));
  CHECK_THAT(findings({setting}, {"settings"}), says(finding));
}

TEST_CASE("The doctor tries the cache", "[doctor]") {
  const ScratchFolder folder;
  chip::writeFile(folder / "a.chip-kernel", std::string(2048, 'x'));
  CHECK_THAT(findings({"CHIP_CACHE_DIR=" + folder.path().string()}, {"cache"}),
             says({"ok", "1 kernels in 2 KiB"}));
  CHECK_THAT(findings({"CHIP_CACHE_DIR=" + (folder / "a.chip-kernel").string()}, {"cache"}),
             says({"problem", "cannot be written", "Set CHIP_CACHE_DIR"}));
  CHECK_THAT(findings({"XDG_CACHE_HOME="}, {"cache"}), says({"problem", "no home folder"}));
  CHECK_THAT(findings({"CHIP_CACHE_MB=0"}, {"cache"}), says({"note", "turned off", "Unset"}));
  CHECK_THAT(findings({"CHIP_SHARED_CACHE_DIR=" + folder.path().string()}, {"cache"}),
             says({"ok", "shared cache", "1 kernels in 2 KiB"}));
  CHECK_THAT(findings({"CHIP_SHARED_CACHE_DIR=" + (folder / "absent").string()}, {"cache"}),
             says({"problem", "cannot be read", "Set CHIP_SHARED_CACHE_DIR"}));
}

TEST_CASE("The doctor finds what a toolchain lacks", "[doctor]") {
  const ScratchFolder root;
  for (const char* folder : {"bin", "lib/chip", "libexec/chip", "other"})
    fs::create_directories(root / folder);
  fs::copy_file(hipInfo(), root / "bin/hipInfo");
  fs::create_symlink("/moved/clang++", root / "libexec/chip/clang++");
  fs::create_symlink("/bin/false", root / "libexec/chip/llvm-spirv");
  fs::create_symlink("/bin/false", root / "bin/hipcc");
  fs::create_symlink("/bin/true", root / "other/hipcc");
  Words settings{"PATH=" + (root / "other").string(),
                 "LD_LIBRARY_PATH=" + (chip::installRoot() / "lib").string()};
  CHECK_THAT(findings(settings, {"toolchain"}, root / "bin/hipInfo"),
             says({"problem", "links to the missing /moved/clang++", "Install CHIP again"}) &&
                 says({"problem", "llvm-spirv", "fails with status 1"}) &&
                 says({"problem", "chip-jit", "is missing"}) &&
                 says({"note", "libdevice", "NVIDIA"}) &&
                 says({"problem", "hipcc cannot build a program"}) &&
                 says({"note", "hipcc on PATH is another", "first in PATH"}));
  settings.emplace_back("TMPDIR=/no/such/folder");
  CHECK_THAT(findings(settings, {"toolchain"}, root / "bin/hipInfo"),
             says({"problem", "/no/such/folder cannot hold temporary files", "Set TMPDIR"}));
}

TEST_CASE("The doctor finds a GPU's file that may not be opened", "[doctor]") {
  const ScratchFolder root;
  fs::create_directories(root / "dev/dri");
  fs::create_directories(root / "sys/class/drm/renderD130/device");
  chip::writeFile(root / "sys/class/drm/renderD130/device/vendor", "0x8086\n");
  for (const auto& [name, mode] : {std::pair{"dev/dri/renderD128", 0060},
                                   {"dev/dri/renderD129", 0666},
                                   {"dev/nvidiactl", 0}}) {
    chip::writeFile(root / name, "");
    fs::permissions(root / name, static_cast<fs::perms>(mode));
  }
  fs::permissions(root.path(), fs::perms::all);
  // Nothing is closed to root, so it takes the part of an owner who has no rights.
  constexpr uid_t kNobody = 65534;
  const bool isRoot = geteuid() == 0;
  if (isRoot)
    REQUIRE(
        (chown((root / "dev/dri/renderD128").c_str(), kNobody, -1) == 0 && seteuid(kNobody) == 0));
  std::string lines;
  for (const chip::doctor::Finding& finding : chip::doctor::checkDeviceNodes(root.path()))
    lines += concat(finding.text, " => ", finding.fix, '\n');
  if (isRoot) REQUIRE(seteuid(0) == 0);
  CHECK_THAT(lines, says({"no permission", "renderD128", "usermod -aG"}) &&
                        says({"renderD129 may be opened"}) &&
                        says({"no permission", "nvidiactl", "chmod g+rw"}) &&
                        says({"Intel GPU", "renderD130 is missing", "--device /dev/dri"}));
}
