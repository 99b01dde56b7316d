// Loads and stores of 128 bits that are never torn, by sequence locks. A count is odd while a store
// is under way. Both are inlined, so that the passes see their waits in the kernel.
#include "state.h"

namespace {

using Pair = U64 __attribute__((ext_vector_type(2)));

constexpr U64 kLocks = 64;
__device__ U32 counts[kLocks];

__device__ U32* countFor(const U64* address) {
  return &counts[reinterpret_cast<U64>(address) / sizeof(Pair) % kLocks];
}

template <class T>
__device__ T load(const T* address) {
  return __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

}  // namespace

extern "C" __device__ __attribute__((always_inline)) Pair __chip_load_128(const U64* address) {
  const U32* count = countFor(address);
  while (true) {
    const U32 before = load(count);
    __threadfence();
    const Pair value{load(address), load(address + 1)};
    __threadfence();
    if (before % 2 == 0 && load(count) == before) return value;
  }
}

extern "C" __device__ __attribute__((always_inline)) void __chip_store_128(U64* address,
                                                                           Pair value) {
  U32* count = countFor(address);
  while (atomicOr(count, 1u) % 2 != 0) {
  }
  __threadfence();
  atomicExch(address, value.x);
  atomicExch(address + 1, value.y);
  __threadfence();
  atomicAdd(count, 1u);
}
