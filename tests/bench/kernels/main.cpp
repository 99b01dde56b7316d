// bench-kernels [--check | --times] [KERNEL...]: each figure beside its baseline, from one run.
// With --check it runs small problems and only checks their results. --times is for checker.sh.
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <set>
#include <stdexcept>

#include "../baseline_library.h"
#include "../measure.h"
#include "problems.h"

namespace bench {
namespace {

struct Row {
  const char* kernel;
  Problem (*problem)(int size);
  int checkSize, cpuSize, gpuSize;
  const char* byHand = nullptr;
};

constexpr std::array<Row, 12> kRows{{
    {"triad", triadProblem, 1000, 20'000'000, 100'000'000},
    {"stencil", stencilProblem, 35, 200, 640},
    {"blackScholes", blackScholesProblem, 1000, 1'000'000, 50'000'000},
    {"transpose", transposeProblem, 64, 2080, 8192},
    {"sgemm", sgemmProblem, 128, 512, 4096},
    {"dgemm", dgemmProblem, 100, 501, 4001},
    {"nbody", nbodyProblem, 512, 4096, 132 * 1024},
    {"histogram", histogramProblem, 40'000, 1 << 22, 1 << 28},
    {"reduce", reduceProblem, 512, 1 << 22, 1 << 26, "reduceByHand"},
    {"spmv", spmvProblem, 503, 50'003, 1'000'003, "spmvByHand"},
    {"scan", scanProblem, 512, 1 << 22, 1 << 26},
    {"softmax", softmaxProblem, 16, 2048, 1 << 16},
}};

struct Baseline {
  const char* name;
  Runner* runner;
};

Runner* loadCuda() { return baselineFunction<Runner>("bench-kernels-cuda.so", "cudaJob"); }

std::unique_ptr<Job> checkedJob(const Problem& problem, Runner* runner, const char* kernel) {
  std::unique_ptr<Job> job(runner(problem, kernel));
  job->run(1);
  if (!problem.isRight(job->output()))
    throw std::runtime_error(std::string(kernel) + " gave a wrong result");
  return job;
}

// Gives CHIP's speed against the baseline's.
double report(const Row& row, const Problem& problem, const Baseline& baseline, const char* twin) {
  const Comparison result = compare(*checkedJob(problem, hipJob, row.kernel),
                                    *checkedJob(problem, baseline.runner, twin));
  std::printf("%-13s %-9s %10.1f %13.1f %6.2f (%.2f to %.2f)\n", row.kernel, baseline.name,
              result.seconds * 1e6, result.baselineSeconds * 1e6, 1 / result.ratios[1],
              1 / result.ratios[2], 1 / result.ratios[0]);
  std::fflush(stdout);
  return 1 / result.ratios[1];
}

void measure(const std::vector<Row>& rows, std::string_view device) {
  const bool isNvidia = device.starts_with("NVIDIA");
  const Baseline baseline =
      isNvidia ? Baseline{"nvcc -O3", loadCuda()} : Baseline{"OpenCL C", openClJob};
  std::puts("Kernel        Baseline    CHIP, us  Baseline, us  Speed (quartiles)");
  double logarithms = 0, lowest = INFINITY;
  for (const Row& row : rows) {
    const Problem problem = row.problem(isNvidia ? row.gpuSize : row.cpuSize);
    const double speed = report(row, problem, baseline, row.kernel);
    logarithms += std::log(speed);
    lowest = std::min(lowest, speed);
    if (row.byHand && !isNvidia) report(row, problem, {"by hand", hipJob}, row.byHand);
  }
  std::printf("Speed against %s: geometric mean %.3f, lowest %.2f\n", baseline.name,
              std::exp(logarithms / static_cast<double>(rows.size())), lowest);
}

void check(const std::vector<Row>& rows, bool hasDoubles) {
  for (const Row& row : rows) {
    if (!hasDoubles && (row.problem == triadProblem || row.problem == dgemmProblem)) {
      std::printf("%s: skipped, as this device has no fp64\n", row.kernel);
      continue;
    }
    const Problem problem = row.problem(row.checkSize);
    checkedJob(problem, hipJob, row.kernel);
    if (row.byHand) checkedJob(problem, hipJob, row.byHand);
    std::printf("%s: right\n", row.kernel);
  }
}

// A launch's time, in the best of five rounds of at least 20 ms.
void printTimes(const std::vector<Row>& rows, bool isCpu) {
  for (const Row& row : rows) {
    const Problem problem = row.problem(isCpu ? row.cpuSize : row.gpuSize);
    const std::unique_ptr<Job> job = checkedJob(problem, hipJob, row.kernel);
    const auto secondsEach = [&](int launches) {
      const auto start = std::chrono::steady_clock::now();
      job->run(launches);
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
             launches;
    };
    double best = secondsEach(1);
    for (int round = 0; round < 5; ++round)
      best = std::min(best, secondsEach(static_cast<int>(std::ceil(0.02 / best))));
    std::printf("%s %.1f\n", row.kernel, best * 1e6);
  }
}

std::vector<Row> rowsNamed(std::set<std::string> names) {
  if (names.empty()) return {kRows.begin(), kRows.end()};
  std::vector<Row> rows;
  std::string choices;
  for (const Row& row : kRows) {
    if (names.erase(row.kernel) > 0) rows.push_back(row);
    choices += std::string(" ") + row.kernel;
  }
  if (!names.empty())
    throw std::runtime_error("no kernel is named " + *names.begin() + ". The choices:" + choices);
  return rows;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::set<std::string> names(argv + 1, argv + argc);
  const bool onlyChecks = names.erase("--check") > 0;
  const bool onlyTimes = names.erase("--times") > 0;
  const std::vector<bench::Row> rows = bench::rowsNamed(names);
  // CHIP turns this off, which would slow the baseline.
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "1", 0);
  hipDeviceProp_t device;
  if (hipGetDeviceProperties(&device, 0) != hipSuccess) return 1;
  if (onlyTimes) return bench::printTimes(rows, device.pageableMemoryAccess), 0;
  std::printf("Device: %s\n", device.name);
  onlyChecks ? bench::check(rows, device.arch.hasDoubles) : bench::measure(rows, device.name);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench-kernels: %s\n", error.what());
  return 1;
}
