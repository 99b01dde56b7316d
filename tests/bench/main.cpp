// chip-bench [--check] [KERNEL...]: each figure beside its baseline, from one run.
// With --check it runs small problems and only checks their results.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "measure.h"
#include "problems.h"

namespace bench {
namespace {

struct Baseline {
  const char* name;
  Runner* runner;
  const char* kernel;
};

struct Row {
  const char* kernel;
  Problem (*problem)(int size);
  int size;
  Baseline baseline;
};

Runner* loadCuda() {
  const auto path =
      std::filesystem::canonical("/proc/self/exe").replace_filename("chip-bench-cuda.so");
  void* library = dlopen(path.c_str(), RTLD_NOW);
  if (!library) {
    throw std::runtime_error(
        std::string(dlerror()) +
        ". Configure with -DCHIP_TEST_OFFLOAD_ARCH=sm_NN where there is nvcc.");
  }
  return reinterpret_cast<Runner*>(dlsym(library, "cudaJob"));
}

std::vector<Row> rowsFor(const hipDeviceProp_t& device) {
  const Row launch{"empty", emptyProblem, 0, {"raw OpenCL", openClJob, "empty"}};
  if (std::string_view(device.name).starts_with("NVIDIA")) {
    Runner* cuda = loadCuda();
    return {{"triad", triadProblem, 100'000'000, {"nvcc -O3", cuda, "triad"}},
            {"dgemm", dgemmProblem, 4001, {"nvcc -O3", cuda, "dgemm"}},
            {"reduce", reduceProblem, 1 << 26, {"nvcc -O3", cuda, "reduce"}},
            {"spmv", spmvProblem, 1'000'003, {"nvcc -O3", cuda, "spmv"}},
            launch};
  }
  return {{"triad", triadProblem, 20'000'000, {"OpenCL C", openClJob, "triad"}},
          {"dgemm", dgemmProblem, 501, {"OpenCL C", openClJob, "dgemm"}},
          {"reduce", reduceProblem, 1 << 22, {"by hand", hipJob, "reduceByHand"}},
          {"spmv", spmvProblem, 50'003, {"by hand", hipJob, "spmvByHand"}},
          launch};
}

std::unique_ptr<Job> checkedJob(const Problem& problem, Runner* runner, const char* kernel) {
  std::unique_ptr<Job> job(runner(problem, kernel));
  job->run(1);
  if (problem.isRight && !problem.isRight(job->output()))
    throw std::runtime_error(std::string(kernel) + " gave a wrong result");
  return job;
}

void report(const Row& row, bool onlyChecks) {
  const Problem problem = row.problem(onlyChecks ? std::min(row.size, 512) : row.size);
  const auto job = checkedJob(problem, hipJob, row.kernel);
  const auto baseline = checkedJob(problem, row.baseline.runner, row.baseline.kernel);
  if (onlyChecks) return void(std::printf("%s: right\n", row.kernel));
  const Comparison result = compare(*job, *baseline);
  std::printf("%-8s %-11s %12.2f %12.2f %7.3f (%.3f to %.3f) %7.3f\n", row.kernel,
              row.baseline.name, result.seconds * 1e6, result.baselineSeconds * 1e6,
              result.ratios[1], result.ratios[0], result.ratios[2], 1 / result.ratios[1]);
  std::fflush(stdout);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::set<std::string> wanted(argv + 1, argv + argc);
  const bool onlyChecks = wanted.erase("--check") > 0;
  hipDeviceProp_t device;
  if (hipGetDeviceProperties(&device, 0) != hipSuccess) return 1;
  std::printf("Device: %s\n", device.name);
  if (!onlyChecks)
    std::puts("Kernel   Baseline        CHIP, us Baseline, us  Time ratio (quartiles)    Speed");
  for (const bench::Row& row : bench::rowsFor(device))
    if (wanted.empty() || wanted.contains(row.kernel)) bench::report(row, onlyChecks);
} catch (const std::exception& error) {
  std::fprintf(stderr, "chip-bench: %s\n", error.what());
  return 1;
}
