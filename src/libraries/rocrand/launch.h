// Runs a sequence's work where its generator is: in kernels, or in loops on the host.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>

#include "libraries/rocrand/draws.h"
#include "libraries/rocrand/engines.h"
#include "libraries/rocrand/memory.h"

namespace chip::rand {

inline constexpr unsigned kBlockSize = 256;

inline bool deviceLacksDoubles() {
  int device;
  hipDeviceProp_t properties;
  return hipGetDevice(&device) == hipSuccess &&
         hipGetDeviceProperties(&properties, device) == hipSuccess && !properties.arch.hasDoubles;
}

template <class... Parameters>
void launch(Place place, void (*kernel)(Parameters...), dim3 blocks, unsigned threads,
            std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments...};
  const hipError_t error = hipLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, threads,
                                           addresses, 0, place.stream);
  require(error == hipSuccess || !deviceLacksDoubles(), ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED);
  check(error);
}

template <class Work>
__global__ __launch_bounds__(kBlockSize) void eachIndex(Work work, size_t count) {
  const size_t index = size_t(blockIdx.x) * kBlockSize + threadIdx.x;
  if (index < count) work(index);
}

template <class Work>
void forEachIndex(Place place, size_t count, Work work) {
  if (!place.isOnDevice) {
    for (size_t index = 0; index < count; ++index) work(index);
    return;
  }
  const size_t blocks = (count - 1) / kBlockSize + 1;
  require(blocks <= INT_MAX);
  launch(place, eachIndex<Work>, blocks, kBlockSize, work, count);
}

template <class Work>
struct Turns {
  __host__ __device__ void operator()(size_t thread) const {
    const size_t first = thread / kBlockSize * kBlockSize * turns + thread % kBlockSize;
#pragma unroll 1
    for (size_t index = first; index < std::min(count, first + turns * kBlockSize);
         index += kBlockSize)
      work(index);
  }
  Work work;
  size_t count;
  unsigned turns;
};

// For short work. Once the device is full, a thread takes several indices and shares their set-up.
template <class Work>
void forEachIndexInTurns(Place place, size_t count, Work work) {
  constexpr size_t kEnoughThreads = 1 << 20, kMostTurns = 8;
  const unsigned turns = std::clamp<size_t>(count / kEnoughThreads, 1, kMostTurns);
  const size_t blocks = (count - 1) / (kBlockSize * turns) + 1;
  forEachIndex(place, blocks * kBlockSize, Turns<Work>{work, count, turns});
}

// Gives a subclass's `fill` the output in its own type.
template <class Subclass, class Engine>
class TypedSequence : public Sequence {
  void generate(Place place, const Distribution& distribution, void* values, size_t count) final {
    const auto fill = [&]<class Wanted>(const Wanted& wanted) {
      if constexpr (!std::is_same_v<Wanted, LongIntegers>) {
        static_cast<Subclass*>(this)->fill(
            place, Output<Engine, Wanted>{wanted, static_cast<Wanted::Value*>(values), count});
      }
    };
    std::visit(fill, distribution);
  }
};

}  // namespace chip::rand
