// What the benchmarks against NVIDIA's libraries share. Each is built by cucc and by nvcc:
//   bench-NAME-nvidia > nvidia.txt && bench-NAME nvidia.txt [GROUP...]
// Given an earlier output, it adds the speed against that. `--small` picks sizes for a CPU.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace bench {

inline std::map<std::string, double> baseline;
inline bool isSmall = false;

inline void check(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "a call failed with status %d\n", status);
  std::exit(1);
}

inline double secondsEach(int count, const std::function<int()>& call) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) check(call());
  check(cudaDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}

// The median of rounds of about 4 ms. `work` is in bytes or in operations.
inline void measure(std::string name, std::vector<int> sizes, double work, const char* unit,
                    const std::function<int()>& call) {
  for (int size : sizes) name += "_" + std::to_string(size);
  secondsEach(1, call);
  const int count = std::max(1, int(0.004 / secondsEach(2, call)));
  std::vector<double> rounds(7);
  for (double& round : rounds) round = secondsEach(count, call);
  std::sort(rounds.begin(), rounds.end());
  const double microseconds = rounds[rounds.size() / 2] * 1e6;
  std::printf("%-32s %11.2f us %9.1f %-8s", name.c_str(), microseconds, work / microseconds / 1e3,
              unit);
  if (baseline.count(name)) std::printf(" speed %.2f", baseline[name] / microseconds);
  std::puts("");
  std::fflush(stdout);
}

template <class T>
struct Array {
  T* data;

  operator T*() const { return data; }
  explicit Array(const std::vector<T>& values) {
    check(cudaMalloc(&data, values.size() * sizeof(T)));
    check(cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  }
  explicit Array(size_t length) : Array(valuesNearZero(length)) {}
  Array(const Array&) = delete;
  ~Array() { check(cudaFree(data)); }

 private:
  static std::vector<T> valuesNearZero(size_t length) {
    constexpr size_t kPeriod = 2003;
    std::vector<T> values(length);
    for (size_t i = 0; i < length; ++i)
      values[i] = i < kPeriod ? T(float(i * 7919 % kPeriod) / 1001 - 1) : values[i - kPeriod];
    return values;
  }
};

// Runs the groups that the arguments name, or else all.
inline void runGroups(int argc, char** argv,
                      const std::vector<std::pair<std::string, std::function<void()>>>& groups) {
  std::set<std::string> chosen;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    isSmall |= argument == "--small";
    for (const auto& group : groups) {
      if (group.first == argument) chosen.insert(argument);
    }
    std::ifstream earlier(argument);
    for (std::string name, rest; earlier >> name; std::getline(earlier, rest))
      earlier >> baseline[name];
  }
  for (const auto& [name, group] : groups) {
    if (chosen.empty() || chosen.count(name)) group();
  }
}

}  // namespace bench
