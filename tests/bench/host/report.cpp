#include "bench/host/report.h"

#include <dlfcn.h>

#include <filesystem>

#include "support/paths.h"
#include "support/process.h"

namespace bench {
namespace {

struct WorkJob final : Job {
  explicit WorkJob(const Work& work) : work(work) {}
  void run(int count) override { work(count); }
  Bytes output() override { return {}; }
  const Work& work;
};

}  // namespace

void Session::report(const Row& row, const Side& ours, const Side& baseline) const {
  for (const Side* side : {&ours, &baseline}) side->work(2);
  WorkJob ourJob(ours.work), theirJob(baseline.work);
  // Where nothing runs there is nothing to wait for, so other programs' turns can be left out.
  Rounds rounds = row.rounds;
  if (mode == Mode::TimeOnly) rounds.clock = CLOCK_PROCESS_CPUTIME_ID;
  const Comparison result =
      mode == Mode::CheckOnly ? Comparison{} : compare(ourJob, theirJob, rounds);
  if (mode != Mode::TimeOnly && !(ours.isRight() && baseline.isRight()))
    throw std::runtime_error(row.name + " gave a wrong result");
  if (mode == Mode::CheckOnly) return void(std::printf("%s: right\n", row.name.c_str()));

  const auto [low, ratio, high] = result.ratios;
  std::printf("%-40s %-12s %11.2f %11.2f %6.3f (%.3f to %.3f)", row.name.c_str(), row.baseline,
              result.seconds * 1e6, result.baselineSeconds * 1e6, ratio, low, high);
  if (row.target > 0) std::printf(" %6.2f %s", row.target, ratio <= row.target ? "met" : "MISSED");
  std::puts("");
  std::fflush(stdout);
}

std::string besideThisProgram(const std::string& name) {
  return chip::installRoot() / "tests/bin" / name;
}

void* symbolInCudaLibrary(const char* name) {
  if (void* library = dlopen(besideThisProgram("bench-host-cuda.so").c_str(), RTLD_NOW))
    return dlsym(library, name);
  throw std::runtime_error(std::string(dlerror()) +
                           ". Configure with -DCHIP_TEST_OFFLOAD_ARCH=sm_NN where there is nvcc.");
}

Usage usageOf(const std::vector<std::string>& command) {
  const chip::ProcessResult result = chip::runProcess(command);
  const size_t line = result.output.rfind("usage ");
  Usage usage;
  if (result.status != 0 || line == std::string::npos ||
      std::sscanf(&result.output[line], "usage %lf %lf", &usage.seconds, &usage.kilobytes) != 2)
    throw std::runtime_error(command.front() + " failed: " + result.output);
  return usage;
}

}  // namespace bench
