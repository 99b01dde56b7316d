// The state of the process makes no difference to kernels, and a kernel's fault does not end it.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>

#include "conformance/fixture.h"
#include "support/files.h"
#include "support/process.h"

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Words = std::vector<std::string>;

namespace {

// With nothing cached, so that every compiler runs.
void checkStates(const Words& states) {
  const chip::ScratchFolder cache;
  Words command{"/usr/bin/env", "XDG_CACHE_HOME=" + cache.path().string(), beside("process_state")};
  command.insert(command.end(), states.begin(), states.end());
  const chip::ProcessResult result = chip::runProcess(command);
  if (result.status == 4) SKIP("this process may not mount a file system");
  CAPTURE(states);
  CHECK(result.output == "PASS\n");
  CHECK(result.status == 0);
}

chip::ProcessResult fault(const std::string& how) {
  return chip::runProcess({beside("kernel_faults"), how});
}

bool isCpu() { return properties().pageableMemoryAccess; }

}  // namespace

TEST_CASE("Kernels build and run in any state of the process", "[process-state]") {
  checkStates(
      GENERATE(Words{"unlimited_stack", "traps", "ignored_children", "closed_files"},
               Words{"small_stack", "rounding", "reaped_children", "blocked_signals", "no_home"}));
}

TEST_CASE("Kernels build when the cache cannot be written", "[.unusable-cache]") {
  checkStates({GENERATE("full_cache", "read_only_cache")});
}

TEST_CASE("A kernel's bad access is a lasting error", "[kernel-faults]") {
  const auto [how, kernel] = GENERATE(table<std::string, std::string>({{"null", "set(int*)"},
                                                                       {"waiters", "strand(int*"},
                                                                       {"frame", "tabulate("},
                                                                       {"bus", "set("}}));
  if (how == "bus" && !isCpu()) return;
  const auto [status, output] = fault(how);
  CAPTURE(how, output);
  const std::string code = isCpu() ? "hipErrorIllegalAddress" : "hipErrorLaunchFailure";
  CHECK_THAT(output, ContainsSubstring("wait: " + code + "\nagain: " + code) && EndsWith("PASS\n"));
  CHECK(status == 0);
  if (!isCpu()) return;
  CHECK_THAT(output, ContainsSubstring("illegal memory access in the kernel " + kernel));
  if (how != "null") CHECK(output.find("CHIP error") == output.rfind("CHIP error"));
}

TEST_CASE("A kernel's division by zero does not trap", "[kernel-faults]") {
  CHECK(fault("division").output == "PASS\n");
}

TEST_CASE("A driver that clears MXCSR does not make arithmetic trap", "[kernel-faults]") {
  CHECK(fault("zero_mxcsr").output == "PASS\n");
}

TEST_CASE("The host's own faults go where they would have gone", "[kernel-faults]") {
  CHECK(fault("host").status == 128 + SIGSEGV);
  const auto [status, output] = fault("host_with_handler");
  CHECK_THAT(output, ContainsSubstring("again: hipError"));
  CHECK(status == 9);
}
