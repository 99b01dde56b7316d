// What generated kernels are made of. model.cpp says the same for the host.
#pragma once

#include "check.h"

#define KERNEL(name)                                                  \
  __global__ void name(unsigned* out, [[maybe_unused]] unsigned seed, \
                       [[maybe_unused]] const volatile unsigned* hiddenSeed)

#define START                                      \
  __shared__ unsigned cells[128];                  \
  const unsigned t = threadInBlock();              \
  unsigned v0 = t, v1 = 3 * t + 1, v2 = 5 * t + 2; \
  cells[t] = t;                                    \
  __syncthreads()

#define FINISH return void(out[blockIdx.x * threadsInBlock() + t] = v0 + 3 * v1 + 5 * v2)

__device__ inline unsigned threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline unsigned threadsInBlock() { return blockDim.x * blockDim.y * blockDim.z; }

__device__ inline unsigned choose(unsigned source) { return source * 2654435761u >> 29; }

__device__ inline unsigned vote(bool condition) { return __any(condition) + 2 * __all(condition); }

// The first of the lanes at or after `from`, going round.
__device__ inline unsigned partner(unsigned lanes, unsigned from) {
  return (from + __builtin_ctz(__builtin_rotateright32(lanes, from))) % 32;
}

__device__ inline unsigned shuffle(unsigned value, unsigned salt) {
  return __shfl(value, partner(__activemask(), value + salt));
}

__device__ inline unsigned maskedShuffle(unsigned value, unsigned salt) {
  const auto lanes = __activemask();
  return __shfl_sync(lanes, value, partner(lanes, value + salt));
}

__device__ inline unsigned lockstep(unsigned value, unsigned salt) {
  __shared__ volatile unsigned cells[128];
  const unsigned from = threadInBlock() / 32 * 32 + partner(__activemask(), value + salt);
  cells[threadInBlock()] = value;
  return cells[from];
}

__device__ inline unsigned exchange(unsigned* cells, unsigned value, unsigned salt) {
  cells[threadInBlock()] = value;
  __syncthreads();
  value = cells[(threadInBlock() + salt) % threadsInBlock()];
  __syncthreads();
  return value;
}

// Several blocks, so that each finds what another left in shared memory.
inline bool agrees(void (*kernel)(unsigned*, unsigned, const volatile unsigned*), unsigned seed,
                   dim3 shape, std::initializer_list<unsigned> want) {
  constexpr unsigned kBlocks = 5;
  const auto got =
      results(kBlocks * want.size(), kernel, kBlocks, shape, seed, upload(std::vector{seed}));
  for (size_t i = 0; i < got.size(); ++i) {
    if (got[i] == want.begin()[i % want.size()]) continue;
    std::printf("kernel%u: thread %zu of block %zu is wrong\n", seed, i % want.size(),
                i / want.size());
    std::fflush(stdout);
    return false;
  }
  return true;
}
