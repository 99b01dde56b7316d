// bench-plain [--check | --processor-time] [KERNEL...]: kernels that nobody has tuned, against the
// same source under nvcc on an NVIDIA GPU, and as OpenMP loops elsewhere.
// --check runs small problems and only checks their results. --processor-time is for a busy
// machine.
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <set>

#include "../baseline_library.h"
#include "../measure.h"
#include "plain.h"

namespace bench {
namespace {

constexpr int kCheckSide = 100, kCpuSide = 2000, kGpuSide = 8000;
constexpr int kLaunchesInRun = 24;

struct Row {
  const char* name;
  std::unique_ptr<Job> job, baseline;
};

std::vector<Row> rowsNamed(std::set<std::string> names, int side, const char* library) {
  // Otherwise OpenMP's idle threads spin through CHIP's turn.
  setenv("KMP_BLOCKTIME", "1", 0);
  std::vector<NamedJob> jobs, baselines;
  plainJobs(side, jobs);
  baselineFunction<PlainJobs>(library, "plainJobs")(side, baselines);
  const bool takesAll = names.empty();
  std::vector<Row> rows;
  std::string choices;
  for (size_t i = 0; i < jobs.size(); ++i) {
    if (takesAll || names.erase(jobs[i].name) > 0)
      rows.push_back({jobs[i].name, std::move(jobs[i].job), std::move(baselines[i].job)});
    choices += std::string(" ") + jobs[i].name;
  }
  if (!names.empty())
    throw std::runtime_error("no kernel is named " + *names.begin() + ". The choices:" + choices);
  return rows;
}

// Compilers fuse different multiply-adds, so the last bits may differ.
void check(const Row& row) {
  const Bytes got = row.job->output(), wanted = row.baseline->output();
  bool isAllZeros = true;
  for (size_t offset = 0; offset < wanted.size(); offset += sizeof(float)) {
    float value, want;
    std::memcpy(&value, &got[offset], sizeof value);
    std::memcpy(&want, &wanted[offset], sizeof want);
    if (std::isnan(value) || std::abs(value - want) > 1e-4F)
      throw std::runtime_error(std::string(row.name) + " gave a wrong result");
    isAllZeros &= want == 0;
  }
  if (isAllZeros) throw std::runtime_error(std::string(row.name) + " wrote nothing");
}

// Hot kernels' variants are built in the background. Launches come in runs, as when they are
// measured, so that the variants' trials meet the same caches.
void warmUp(const std::vector<Row>& rows, std::chrono::seconds duration) {
  for (const Row& row : rows) row.job->run(1);
  const auto end = std::chrono::steady_clock::now() + duration;
  while (std::chrono::steady_clock::now() < end)
    for (const Row& row : rows) row.job->run(kLaunchesInRun);
}

void measure(const std::vector<Row>& rows, const char* baseline, clockid_t clock) {
  std::puts("Kernel        CHIP, us  Baseline, us  Speed (quartiles)");
  double logarithms = 0;
  std::pair<double, const char*> lowest{INFINITY, ""};
  for (const Row& row : rows) {
    const Comparison result =
        compare(*row.job, *row.baseline, {.count = 61, .seconds = 0.005, .clock = clock});
    check(row);
    const double speed = 1 / result.ratios[1];
    std::printf("%-11s %10.1f %13.1f %6.2f (%.2f to %.2f)\n", row.name, result.seconds * 1e6,
                result.baselineSeconds * 1e6, speed, 1 / result.ratios[2], 1 / result.ratios[0]);
    std::fflush(stdout);
    logarithms += std::log(speed);
    lowest = std::min(lowest, {speed, row.name});
  }
  std::printf("Speed against %s: geometric mean %.3f, lowest %.2f (%s)\n", baseline,
              std::exp(logarithms / static_cast<double>(rows.size())), lowest.first, lowest.second);
}

void run(std::set<std::string> names, std::string_view device) {
  const bool onlyChecks = names.erase("--check") > 0;
  const clockid_t clock =
      names.erase("--processor-time") > 0 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
  if (onlyChecks) {
    for (const Row& row : rowsNamed(names, kCheckSide, "bench-plain-openmp.so")) {
      check(row);
      std::printf("%s: right\n", row.name);
    }
    return;
  }
  const bool isNvidia = device.starts_with("NVIDIA");
  const std::vector<Row> rows = isNvidia ? rowsNamed(names, kGpuSide, "bench-plain-cuda.so")
                                         : rowsNamed(names, kCpuSide, "bench-plain-openmp.so");
  // On a CPU the builds share the cores with the kernels.
  warmUp(rows, std::chrono::seconds(isNvidia ? 3 : rows.size()));
  measure(rows, isNvidia ? "nvcc -O3" : "OpenMP", clock);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  hipDeviceProp_t device;
  if (hipGetDeviceProperties(&device, 0) != hipSuccess) return 1;
  std::printf("Device: %s\n", device.name);
  bench::run({argv + 1, argv + argc}, device.name);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench-plain: %s\n", error.what());
  return 1;
}
