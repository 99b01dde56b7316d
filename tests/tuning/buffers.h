// Device memory for programs whose output must not depend on CHIP_TUNE.
#pragma once

#include <functional>
#include <string_view>

#include "check.h"

__device__ inline int threadX() { return int(blockIdx.x * blockDim.x + threadIdx.x); }
__device__ inline int threadY() { return int(blockIdx.y * blockDim.y + threadIdx.y); }

inline unsigned blocksFor(int items, int threads) { return (items + threads - 1) / threads; }

// Two allocations of numbers from 0 to 1.
struct Buffers {
  static constexpr int kFloats = 1 << 15;

  Buffers() {
    for (int i = 0; i < kFloats; ++i) start[i] = float(i * 7919 % 1000) / 1000;
    first = upload(start);
    second = upload(start);
  }

  // Prints a hash of what a launch has left, and restores the contents.
  void report(const char* name, int n, int k) const {
    constexpr size_t kBytes = sizeof(float) * kFloats;
    size_t hash = 0;
    for (float* buffer : {first, second}) {
      const std::vector<float> now = download(buffer, kFloats);
      hash = hash * 31 +
             std::hash<std::string_view>()({reinterpret_cast<const char*>(now.data()), kBytes});
      OK(hipMemcpy(buffer, start.data(), kBytes, hipMemcpyHostToDevice));
    }
    std::printf("%s n=%d k=%d: %zx\n", name, n, k, hash);
  }

  std::vector<float> start = std::vector<float>(kFloats);
  float* first;
  float* second;
};
