// VkFFT, behind an interface that spares other files its 60,000 lines.
#pragma once

#include <hip/hip_runtime_api.h>

#include <memory>

#include "layout.h"

namespace chip::hipfft {

// What VkFFT can do directly. Both layouts are pitched.
struct PitchedTransform {
  Layout input, output;
  int rank = 0;
  bool isDouble = false;
  bool isInverse = false;
  bool skipsFirstAxis = false;  // which then counts interleaved transforms

  bool operator==(const PitchedTransform&) const = default;
};

// Compiles nothing.
size_t scratchBytes(const PitchedTransform& transform);

// The compiled kernels and tables of one transform, on the current device.
class VkFft {
 public:
  explicit VkFft(const PitchedTransform& transform);
  ~VkFft();

  // A complex-to-real transform may overwrite its input.
  void enqueue(void* input, void* output, void* scratch, hipStream_t stream);

 private:
  struct Application;
  std::unique_ptr<Application> application_;
};

}  // namespace chip::hipfft
