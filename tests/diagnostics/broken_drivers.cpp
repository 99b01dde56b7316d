// What a program says when its driver fails, crashes or is slow.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "run.h"

namespace {

const Words kProgram{testProgram("faults"), "one_kernel"};

}  // namespace

TEST_CASE("A driver's failure has the call, kernel, device, error and log", "[broken-drivers]") {
  CHECK_THAT(outputOfFault("one_kernel", brokenDriver("fail-build")),
             has("error: hipLaunchKernel: cannot build fill(int, int*) for cpu") &&
                 has("CL_BUILD_PROGRAM_FAILURE") && has("the compiler's own words") &&
                 has("launch: hipErrorInvalidKernelFile"));
  CHECK_THAT(outputOfFault("one_kernel", brokenDriver("fail-launch")),
             has("error: hipLaunchKernel: fill(int, int*) on cpu") &&
                 has("CL_INVALID_KERNEL_ARGS") && has("launch: hipErrorUnknown"));
}

TEST_CASE("A crash in a driver names the kernel, whose SPIR-V can be saved", "[broken-drivers]") {
  const auto [fault, status] = GENERATE(table<std::string, int>({
      {"crash-in-build", 128 + SIGSEGV},
      {"abort-in-build-thread", 128 + SIGABRT},
      {"exit-in-build", 3},
      {"crash-in-launch", 128 + SIGSEGV},
  }));
  const ScratchFolder folder;
  Words settings = brokenDriver(fault);
  settings.push_back("CHIP_DUMP_SPIRV=" + folder.path().string());
  const ProcessResult result = run(settings, kProgram);
  CAPTURE(fault);
  CHECK_THAT(result.output, has("the kernel fill(int, int*)") && has("CHIP_DUMP_SPIRV"));
  CHECK(occurrences(result.output, "the kernel fill(") == 1);
  CHECK(result.status == status);
  CHECK(!std::filesystem::is_empty(folder.path()));
}

TEST_CASE("A driver that crashes as it starts sends the user to the doctor", "[broken-drivers]") {
  CHECK_THAT(run(brokenDriver("crash-at-start"), kProgram).output,
             has("while starting the OpenCL drivers") && has("hipInfo --doctor"));
}

TEST_CASE("With blocking launches, a kernel that faults on a CPU is named", "[broken-drivers]") {
  Words settings = brokenDriver("none");
  settings.emplace_back("HIP_LAUNCH_BLOCKING=1");
  CHECK_THAT(run(settings, {testProgram("faults"), "null"}).output,
             has("hipLaunchKernel") && has("illegal memory access in the kernel fill(int, int*)"));
}

TEST_CASE("A slow build says what it is building, on a terminal only", "[broken-drivers]") {
  CHECK_THAT(outputOfFault("one_kernel", brokenDriver("slow-build")), !has("CHIP"));

  const auto onTerminal = [](const std::string& fault) {
    const int screen = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    REQUIRE((screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0));
    const int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    run(brokenDriver(fault),
        {"sh", "-c", R"(exec "$@" 2>"$0")", ptsname(screen), kProgram[0], kProgram[1]});
    std::string shown(4096, '\0');
    shown.resize(std::max<ssize_t>(read(screen, shown.data(), shown.size()), 0));
    close(terminal);
    close(screen);
    return shown;
  };
  CHECK_THAT(onTerminal("slow-build"), has("CHIP: building fill(int, int*) for cpu"));
}

TEST_CASE("A CPU driver is probed for intrinsics once, and does without those that it lacks",
          "[broken-drivers]") {
  const std::string fault =
      GENERATE("none", "unknown-intrinsics", "abort-on-intrinsics", "wrong-with-intrinsics");
  CAPTURE(fault);
  const ScratchFolder cache;
  Words settings = brokenDriver(fault);
  settings.insert(settings.end(), {"CHIP_LOGLEVEL=info", "CHIP_CACHE_MB=100",
                                   "CHIP_CACHE_DIR=" + cache.path().string()});
  const std::string first = run(settings, {testProgram("intrinsics")}).output;
  CHECK_THAT(first, has("PASS") && !has("CHIP warn"));
  for (const char* name : {"llvm.masked", "llvm.readcyclecounter"}) {
    CHECK(occurrences(first, concat(" for ", name)) == 1);
    CHECK(occurrences(first, concat("the driver lacks ", name)) == (fault != "none"));
  }
  CHECK_THAT(run(settings, {testProgram("intrinsics")}).output,
             has("PASS") && !has("probing") && !has("building"));
}

TEST_CASE("A probe that fails for another reason is not remembered", "[broken-drivers]") {
  const ScratchFolder cache;
  Words settings = brokenDriver("fail-build");
  settings.insert(settings.end(), {"CHIP_CACHE_MB=100", "CHIP_CACHE_DIR=" + cache.path().string()});
  for (int attempt = 0; attempt < 2; ++attempt)
    CHECK_THAT(run(settings, {testProgram("intrinsics")}).output, has("cannot probe"));
}
