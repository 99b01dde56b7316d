// Finding drivers, in a fresh process each time: under each ICD loader, and under none.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

using Catch::Matchers::ContainsSubstring;
using chip::concat;

namespace {

constexpr const char* kRuns = "launch: hipSuccess\nwait: hipSuccess";

std::string runWith(const std::vector<std::string>& settings) {
  std::vector<std::string> command{"/usr/bin/env",        "-u",
                                   "OCL_ICD_VENDORS",     "-u",
                                   "OCL_ICD_FILENAMES",   "CHIP_BE=opencl",
                                   "CHIP_LOGLEVEL=debug", "SCENARIO=one_kernel"};
  command.insert(command.end(), settings.begin(), settings.end());
  command.emplace_back(SCENARIOS);
  const chip::ProcessResult result = chip::runProcess(command);
  CAPTURE(result.output);
  REQUIRE(result.status == 0);
  return result.output;
}

std::string poclLibrary() {
  return std::string(chip::trimmed(chip::readFile(TOOLCHAIN "/etc/OpenCL/vendors/pocl.icd")));
}

// A folder to search first, in which libOpenCL.so.1 is that library.
struct Loader : chip::ScratchFolder {
  explicit Loader(const char* library) {
    std::filesystem::create_symlink(library, *this / "libOpenCL.so.1");
  }
  std::string setting() const { return "LD_LIBRARY_PATH=" + path().string(); }
};

// The last is no loader at all.
#define EVERY_LOADER \
  GENERATE(as<const char*>(), TOOLCHAIN "/lib/libOpenCL.so.1", KHRONOS_LOADER, UNUSABLE_DRIVER)

}  // namespace

TEST_CASE("An unusable GPU is passed over for a usable CPU, and is the reason when it is alone") {
  const char* library = EVERY_LOADER;
  const auto [lack, reason] =
      GENERATE(table<std::string, std::string>({{"spirv", "takes no SPIR-V"},
                                                {"svm", "no shared virtual memory"},
                                                {"devices", "has no device"}}));
  CAPTURE(library, lack);
  const Loader loader(library);
  const chip::ScratchFolder vendors;
  const std::vector settings{loader.setting(), "OCL_ICD_VENDORS=" + (vendors / "").string(),
                             "UNUSABLE_DRIVER_LACKS=" + lack};
  chip::writeFile(vendors / "a.icd", UNUSABLE_DRIVER "\n");
  chip::writeFile(vendors / "b.icd", "/no/such/driver.so");
  CHECK_THAT(runWith(settings),
             ContainsSubstring("launch: hipErrorNoDevice") && ContainsSubstring(reason) &&
                 ContainsSubstring("/no/such/driver.so, which cannot be loaded"));

  chip::writeFile(vendors / "c.icd", poclLibrary());
  const std::string output = runWith(settings);
  CHECK_THAT(output, ContainsSubstring(kRuns) && !ContainsSubstring("device 1 is"));
  const bool isRealLoader = library != std::string_view(UNUSABLE_DRIVER);
  CHECK((output.find(poclLibrary() + " without a loader") == output.npos) == isRealLoader);
}

TEST_CASE("OCL_ICD_FILENAMES shows those drivers and no others") {
  const Loader loader(EVERY_LOADER);
  CHECK_THAT(runWith({loader.setting(), "OCL_ICD_FILENAMES=" UNUSABLE_DRIVER}),
             ContainsSubstring("launch: hipErrorNoDevice"));
  CHECK_THAT(runWith({loader.setting(),
                      concat("OCL_ICD_FILENAMES=", UNUSABLE_DRIVER, ':', poclLibrary())}),
             ContainsSubstring(kRuns));
}

TEST_CASE("With nothing set there is always a device, if only the toolchain's") {
  CHECK_THAT(runWith({Loader(EVERY_LOADER).setting()}), ContainsSubstring(kRuns));
}

TEST_CASE("A CPU's driver is not loaded beside NVIDIA's, unless it may be chosen") {
  const bool isUsable = GENERATE(true, false);
  const chip::ScratchFolder folder;
  const std::filesystem::path nvidia = folder / "libnvidia-opencl.so.1";
  std::filesystem::create_symlink(isUsable ? poclLibrary() : UNUSABLE_DRIVER, nvidia);
  std::vector<std::string> settings{
      concat("OCL_ICD_FILENAMES=/no/such/libpocl.so.2:", nvidia.string()),
      "LD_PRELOAD=" + poclLibrary(),  // which would not find its own libraries from the link
      "UNUSABLE_DRIVER_LACKS=devices"};
  const auto triesCpu = [&] { return runWith(settings).find("/no/such/") != std::string::npos; };
  CHECK(triesCpu() == !isUsable);
  settings.emplace_back("CHIP_DEVICE_TYPE=cpu");
  CHECK(triesCpu());
}
