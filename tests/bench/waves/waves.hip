// Times reductions across waves of 64 against those across 32 lanes, which are a device's own.
#include <numeric>

#include "bench/measure.h"
#include "check.h"

namespace {

constexpr int kThreads = 256;

enum class Shuffle { Down, Xor };

template <int Width, Shuffle kShuffle>
__device__ unsigned sumOfLanes(unsigned value) {
  for (int step = Width / 2; step > 0; step /= 2)
    value += kShuffle == Shuffle::Down ? __shfl_down(value, step, Width) : __shfl_xor(value, step);
  return value;
}

// One element for each thread, and a total for each block.
template <int Width, Shuffle kShuffle>
__global__ void sumArray(unsigned* totals, const unsigned* values, int /*rounds*/) {
  __shared__ unsigned parts[kThreads / Width];
  const unsigned sum = sumOfLanes<Width, kShuffle>(values[blockIdx.x * kThreads + threadIdx.x]);
  if (threadIdx.x % Width == 0) parts[threadIdx.x / Width] = sum;
  __syncthreads();
  if (threadIdx.x == 0) totals[blockIdx.x] = std::accumulate(parts, std::end(parts), 0u);
}

// Nothing but reductions.
template <int Width, Shuffle kShuffle>
__global__ void sumAgain(unsigned* totals, const unsigned* values, int rounds) {
  const unsigned value = values[blockIdx.x * kThreads + threadIdx.x];
  unsigned sum = 0;
  for (int round = 0; round < rounds; ++round) sum += sumOfLanes<Width, kShuffle>(value ^ round);
  if (threadIdx.x % Width == 0) totals[blockIdx.x * (kThreads / 32) + threadIdx.x / 32] = sum;
}

using Kernel = void (*)(unsigned*, const unsigned*, int);

class Reduction : public bench::Job {
 public:
  Reduction(Kernel kernel, const std::vector<unsigned>& values, int rounds)
      : kernel_(kernel), count_(values.size()), rounds_(rounds), values_(upload(values)) {}
  ~Reduction() override {
    OK(hipFree(values_));
    OK(hipFree(totals_));
  }

  void run(int launches) override {
    for (int i = 0; i < launches; ++i)
      kernel_<<<count_ / kThreads, kThreads>>>(totals_, values_, rounds_);
    OK(hipDeviceSynchronize());
  }

  bench::Bytes output() override {
    const std::vector<unsigned> totals = download(totals_, count_ / 32);
    const std::string sum = std::to_string(std::reduce(totals.begin(), totals.end()));
    return {sum.begin(), sum.end()};
  }

 private:
  Kernel kernel_;
  size_t count_;
  int rounds_;
  unsigned* values_;
  unsigned* totals_ = upload(std::vector<unsigned>(count_ / 32));
};

void report(const char* name, Kernel wide, Kernel narrow, int rounds) {
  std::vector<unsigned> values(deviceProperties().multiProcessorCount * (size_t{1} << 19) / rounds);
  std::iota(values.begin(), values.end(), 1);
  Reduction ofWaves(wide, values, rounds), ofWarps(narrow, values, rounds);
  const bench::Comparison result = bench::compare(ofWaves, ofWarps, {.count = 15});
  EXPECT(ofWaves.output() == ofWarps.output());
  std::printf("%-32s %8.0f %8.0f  %.2f (%.2f to %.2f)\n", name, result.seconds * 1e6,
              result.baselineSeconds * 1e6, result.ratios[1], result.ratios[0], result.ratios[2]);
}

}  // namespace

int main() {
  using enum Shuffle;
  std::puts("Reduction                         64 (us)  32 (us)  Ratio of times (quartiles)");
  report("An array, by __shfl_down", sumArray<64, Down>, sumArray<32, Down>, 1);
  report("An array, by __shfl_xor", sumArray<64, Xor>, sumArray<32, Xor>, 1);
  report("Registers only, by __shfl_down", sumAgain<64, Down>, sumAgain<32, Down>, 64);
  report("Registers only, by __shfl_xor", sumAgain<64, Xor>, sumAgain<32, Xor>, 64);
}
