// What shows only in a whole process: exit, settings, the cache, faults and messages.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "conformance/fixture.h"
#include "support/files.h"
#include "support/process.h"

using Catch::Matchers::ContainsSubstring;

namespace {

std::string outputOf(std::vector<std::string> settingsAndCommand) {
  settingsAndCommand.insert(settingsAndCommand.begin(), "/usr/bin/env");
  const chip::ProcessResult result = chip::runProcess(settingsAndCommand);
  CAPTURE(settingsAndCommand, result.output);
  REQUIRE(result.status == 0);
  return result.output;
}

std::string scenario(const std::string& name, std::vector<std::string> settings = {}) {
  settings.insert(settings.end(), {"SCENARIO=" + name, beside("conformance_scenarios")});
  return outputOf(settings);
}

size_t occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

void checkExits() {
  for (const char* name : {"busy_threads", "exit_from_thread", "after_reset"})
    CHECK(scenario(name) == "PASS\n");
  for (const char* name : {"statics", "late_destructor"})
    CHECK(scenario(name) == "PASS\ndestructor ran\n");
  for (const char* name : {"in_flight", "fork"}) CHECK(scenario(name) == "PASS\ngreeting 7\n");
  CHECK(outputOf({beside("exit_with_live_threads")}) == "PASS\n");
  for (const char* plugin : {"conformance_plugin.so", "conformance_constructing_plugin.so"})
    CHECK(outputOf({beside("conformance_plugin_host"), beside(plugin)}) == "PASS\n");
}

}  // namespace

TEST_CASE("A forked child exits though it has inherited work", "[exit]") {
  CHECK(scenario("child_exits") == "PASS\n");
}

TEST_CASE("Exit is clean", "[exit]") { checkExits(); }

TEST_CASE("Exit is clean a thousand times", "[.exit-soak]") {
  for (int round = 0; round < 1000; ++round) checkExits();
}

TEST_CASE("An endless kernel does not hang the exit", "[exit]") {
  CHECK(scenario("endless_kernel") == "PASS\n");
}

TEST_CASE("With no device, one message says why", "[processes]") {
  const std::string setting = GENERATE("CHIP_PLATFORM=nonesuch", "CHIP_DEVICE=99", "CHIP_BE=metal",
                                       "CHIP_DEVICE_TYPE=quantum", "HIP_VISIBLE_DEVICES=99");
  const std::string output = scenario("one_kernel", {setting});
  CHECK(occurrences(output, "hipErrorNoDevice") == 4);
  CHECK(occurrences(output, "CHIP error") == 1);
  CHECK_THAT(output, ContainsSubstring(setting + " matches nothing. The choices: "));
}

TEST_CASE("Kernels are cached, and a damaged entry is rebuilt", "[processes]") {
  const chip::ScratchFolder cache;
  const auto builds = [&] {
    const std::string output =
        scenario("one_kernel", {"CHIP_LOGLEVEL=Info", "CHIP_CACHE_DIR=" + cache.path().string()});
    CHECK(occurrences(output, "hipSuccess") == 4);
    return occurrences(output, "building store(int*, int)");
  };
  CHECK(builds() == 1);
  CHECK(builds() == 0);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(cache.path())) {
    if (entry.is_regular_file()) std::filesystem::resize_file(entry, entry.file_size() / 2);
  }
  CHECK(builds() == 1);
  CHECK(builds() == 0);
}

// Some Level Zero drivers need a second variant of the kernel for these.
TEST_CASE("A pointer outside every allocation keeps its value, with no build in a second run",
          "[processes]") {
  const std::string name = GENERATE("outside_pointer", "freed_pointer");
  const chip::ScratchFolder cache;
  const auto builds = [&] {
    return occurrences(
        scenario(name, {"CHIP_LOGLEVEL=Info", "CHIP_CACHE_DIR=" + cache.path().string()}),
        "building keepAddress");
  };
  CHECK(builds() >= 1);
  CHECK(builds() == 0);
}

TEST_CASE("A failed assertion is an error until a reset", "[processes]") {
  const std::string output = scenario("assert");
  CHECK_THAT(output, ContainsSubstring("value == 0") &&
                         ContainsSubstring("wait: hipErrorAssert\nagain: hipErrorAssert\nPASS"));
}

TEST_CASE("A full printf buffer says how much was lost", "[processes]") {
  const std::string output = scenario("overflow");
  CHECK_THAT(output, ContainsSubstring(std::to_string(100 - occurrences(output, "greeting 7\n")) +
                                       " messages from kernels were lost"));
}

TEST_CASE("A host function that waits for its own stream is refused", "[processes]") {
  CHECK_THAT(scenario("wait_in_callback"), ContainsSubstring("wait: hipErrorNotSupported") &&
                                               ContainsSubstring("again: hipErrorNotSupported"));
}

TEST_CASE("Memory that is still registered is not handed out", "[processes]") {
  if (!properties().hostNativeAtomicSupported)
    SKIP("the host cannot register this device's memory");
  CHECK_THAT(scenario("stale_registration"),
             ContainsSubstring("call hipHostUnregister") &&
                 ContainsSubstring("registered: hipErrorHostMemoryAlreadyRegistered\n"
                                   "unregistered: hipSuccess"));
}

TEST_CASE("What a device lacks is explained, and spares other kernels", "[processes]") {
  const std::string output = scenario("beyond_device");
  const hipDeviceProp_t has = properties();
  if (has.arch.hasDoubles) {
    CHECK_THAT(output, ContainsSubstring("doubles: hipSuccess"));
  } else {
    CHECK_THAT(output, ContainsSubstring("doubles: hipErrorNotSupported") &&
                           ContainsSubstring("halve(double*)"));
  }
  CHECK_THAT(output, ContainsSubstring("block: hipSuccess"));
}

// The simulated Level Zero driver injects these.
TEST_CASE("A lost device never reads as success", "[.faults]") {
  const std::string output =
      scenario("one_kernel", {"ZE_SIM_INJECT=device-lost zeCommandListAppendLaunchKernel 1"});
  CHECK_THAT(output,
             ContainsSubstring("wait: hipErrorLaunchFailure\nagain: hipErrorLaunchFailure"));
  CHECK(occurrences(output, "has failed") == 1);
}

TEST_CASE("A failed build is reported by each launch, and explained once", "[.faults]") {
  // Renaming its imports leaves the kernel calling functions that do not exist.
  std::string code = chip::readFile(beside("conformance_module.co"));
  for (size_t at = 0; (at = code.find("__chip_", at)) != code.npos;) code.replace(at, 7, "__chop_");
  // Without its checksum the module loads, as one from bare Clang does.
  code.replace(code.find("chip checksum"), 13, "chip leftover");
  const chip::ScratchFolder folder;
  chip::writeFile(folder / "broken.co", code);
  const std::string output =
      scenario("module", {"CHIP_CACHE_MB=0", "MODULE=" + (folder / "broken.co").string()});
  CHECK_THAT(output, ContainsSubstring(
                         "launch: hipErrorInvalidKernelFile\nagain: hipErrorInvalidKernelFile"));
  CHECK(occurrences(output, "cannot build shuffle") == 1);
}

TEST_CASE("An allocation that the driver refuses is tried again with less", "[.faults]") {
  CHECK(occurrences(scenario("one_kernel", {"ZE_SIM_INJECT=out-of-memory zeMemAllocDevice 1"}),
                    "hipSuccess") == 4);
}
