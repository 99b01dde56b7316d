// What generated kernels are made of. model.cpp says the same for the host.
#pragma once

#include "check.h"
#include "fuzz/places.h"

#define KERNEL(name)                                                         \
  __global__ void name(unsigned* out, [[maybe_unused]] unsigned seed,        \
                       [[maybe_unused]] const volatile unsigned* hiddenSeed, \
                       [[maybe_unused]] const unsigned* table,               \
                       [[maybe_unused]] unsigned* __restrict__ spilled)

#define START(spacing)                                    \
  [[maybe_unused]] constexpr unsigned kSpacing = spacing; \
  [[maybe_unused]] unsigned kept[fuzz::kKeptCells] = {};  \
  __shared__ unsigned cells[128];                         \
  const unsigned t = threadInBlock();                     \
  unsigned v0 = t, v1 = 3 * t + 1, v2 = 5 * t + 2;        \
  cells[t] = t;                                           \
  __syncthreads()

#define THREAD(rounds, value) \
  fuzz::Thread { threadIdx.x, threadIdx.y, t, rounds, value }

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

__device__ __forceinline__ unsigned lookUp(const unsigned* table, unsigned seed, unsigned salt,
                                           fuzz::Thread thread) {
  return fuzz::lookUp(salt, seed, thread, [=](auto index) { return table[index]; });
}

__device__ inline unsigned swapInto(unsigned& cell, unsigned value) {
  const unsigned old = cell;
  cell = value;
  return old;
}

__device__ inline unsigned keep(unsigned* kept, unsigned salt, fuzz::Thread thread) {
  return swapInto(kept[fuzz::keptCell(salt, thread)], thread.value);
}

__device__ inline unsigned spill(unsigned* spilled, unsigned spacing, unsigned salt,
                                 fuzz::Thread thread) {
  spilled += blockIdx.x * threadsInBlock() * fuzz::kSpilledCells;
  return swapInto(spilled[fuzz::spilledCell(spacing, salt, thread)], thread.value);
}

// Several blocks, so that each finds what another left in shared memory.
inline bool agrees(void (*kernel)(unsigned*, unsigned, const volatile unsigned*, const unsigned*,
                                  unsigned*),
                   unsigned seed, dim3 shape, std::initializer_list<unsigned> want) {
  constexpr unsigned kBlocks = 5;
  std::vector<unsigned> table;
  for (unsigned i = 0; i < fuzz::kTableSize; ++i) table.push_back(fuzz::tableEntry(i));
  const std::vector<unsigned> spilled(kBlocks * want.size() * fuzz::kSpilledCells);
  const auto got = results(kBlocks * want.size(), kernel, kBlocks, shape, seed,
                           upload(std::vector{seed}), upload(table), upload(spilled));
  for (size_t i = 0; i < got.size(); ++i) {
    if (got[i] == want.begin()[i % want.size()]) continue;
    std::printf("kernel%u: thread %zu of block %zu is wrong\n", seed, i % want.size(),
                i / want.size());
    std::fflush(stdout);
    return false;
  }
  return true;
}
