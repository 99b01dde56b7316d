// What a hipfftHandle points to.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "route.h"

namespace chip::hipfft {

// The size of the work area that a plan for `problem` would need. Compiles nothing.
size_t workBytes(const Problem& problem);

class Plan {
 public:
  void setScale(double scale);
  void setAutoAllocation(bool isEnabled);
  void setWorkArea(void* workArea);
  void setStream(hipStream_t stream);

  // Compiles every route now, so that executing allocates nothing and can be captured.
  void make(const Problem& problem);
  hipfftType type() const;
  size_t workBytes() const;
  // A real transform has only one direction, and ignores this one.
  void execute(hipfftType type, void* input, void* output, int direction);

 private:
  struct Variant {
    bool inPlace;
    Route route;
    std::shared_ptr<VkFft> kernels;
  };
  struct FreeOnDevice {
    void operator()(void* memory) const { (void)hipFree(memory); }
  };
  using DeviceMemory = std::unique_ptr<void, FreeOnDevice>;

  static std::vector<Variant> variantsOf(const Problem& problem);
  static size_t workBytesOf(const std::vector<Variant>& variants);
  friend size_t hipfft::workBytes(const Problem& problem);

  mutable std::mutex mutex_;
  std::optional<hipfftType> type_;  // once it is made
  std::vector<Variant> variants_;
  double scale_ = 1;
  bool allocatesWorkArea_ = true;
  DeviceMemory ownWorkArea_;
  void* workArea_ = nullptr;
  hipStream_t stream_ = nullptr;
};

}  // namespace chip::hipfft
