// What generated kernels are made of. model.cpp says the same for the host.
#pragma once

#include "check.h"
#include "fuzz/places.h"

#define KERNEL(name)                                                         \
  __global__ void name(unsigned* out, [[maybe_unused]] unsigned seed,        \
                       [[maybe_unused]] const volatile unsigned* hiddenSeed, \
                       [[maybe_unused]] const unsigned* table,               \
                       [[maybe_unused]] unsigned* __restrict__ spilled,      \
                       [[maybe_unused]] unsigned* locks)

#define START(spacing)                                    \
  [[maybe_unused]] constexpr unsigned kSpacing = spacing; \
  const unsigned t = threadInBlock();                     \
  unsigned v0 = t, v1 = 3 * t + 1, v2 = 5 * t + 2

#define START_CELLS                                      \
  [[maybe_unused]] unsigned kept[fuzz::kKeptCells] = {}; \
  __shared__ unsigned cells[128];                        \
  cells[t] = t;                                          \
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
__device__ inline unsigned partner(unsigned long long lanes, unsigned from) {
  if (warpSize == 64) return (from + __builtin_ctzll(__builtin_rotateright64(lanes, from))) % 64;
  return (from + __builtin_ctz(__builtin_rotateright32(lanes, from))) % 32;
}

__device__ inline unsigned ballot(bool condition) {
  const unsigned long long votes = __ballot(condition);
  return votes + 7 * (votes >> 32);
}

__device__ inline unsigned shuffle(unsigned value, unsigned salt) {
  return __shfl(value, partner(__activemask(), value + salt));
}

__device__ inline unsigned maskedShuffle(unsigned value, unsigned salt) {
  const auto lanes = __activemask();
  return __shfl_sync(lanes, value, partner(lanes, value + salt));
}

#pragma clang diagnostic ignored "-Wsometimes-uninitialized"
__device__ inline unsigned unsetShuffle(bool sets, unsigned value, unsigned salt) {
  unsigned offered;
  if (sets) offered = value;
  const auto lanes = __ballot(sets);
  const unsigned got = __shfl(offered, partner(lanes ? lanes : 1, value + salt));
  return lanes ? got : 0;
}

__device__ inline unsigned meet(bool side, unsigned value, unsigned salt) {
  const auto lanes = __activemask();
  const unsigned from = partner(lanes, value + salt);
  // As on AMD's chips, the lanes of a wave of 64 do not meet across branches.
  if (warpSize == 64)
    return __shfl_sync(lanes, side ? value : 3 * value, from) + (side ? 7 : threadInBlock());
  if (side) return __shfl_sync(lanes, value, from) + 7;
  return __shfl_sync(lanes, 3 * value, from) + threadInBlock();
}

// Each block has a lock, and after it a sum.
__device__ __forceinline__ unsigned addUnderLock(unsigned* locks, unsigned value, unsigned salt) {
  unsigned* lock = locks + 2 * blockIdx.x;
  for (bool done = false; !done;) {
    if ((salt % 2 ? atomicCAS(lock, 0, 1) : atomicOr(lock, 1)) != 0) continue;
    __threadfence();
    lock[1] += value;
    __threadfence();
    atomicExch(lock, 0);
    done = true;
  }
  return salt;
}

// All wait for the value of the last thread that has not returned.
__device__ __forceinline__ unsigned awaitLast(unsigned value, unsigned salt) {
  __shared__ unsigned last, ready, box;
  __syncthreads();
  last = ready = 0;
  __syncthreads();
  atomicMax(&last, threadInBlock());
  __syncthreads();
  if (threadInBlock() == last) {
    box = value;
    __threadfence_block();
    atomicExch(&ready, 1);
  }
  while ((salt % 2 ? atomicAnd(&ready, 1) : *static_cast<volatile unsigned*>(&ready)) == 0)
    continue;
  __threadfence_block();
  return box;
}

__device__ inline unsigned lockstep(unsigned value, unsigned salt) {
  __shared__ volatile unsigned cells[128];
  const unsigned from =
      threadInBlock() / warpSize * warpSize + partner(__activemask(), value + salt);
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
                                  unsigned*, unsigned*),
                   unsigned seed, dim3 shape, std::initializer_list<unsigned> want) {
  constexpr unsigned kBlocks = 5;
  std::vector<unsigned> table;
  for (unsigned i = 0; i < fuzz::kTableSize; ++i) table.push_back(fuzz::tableEntry(i));
  const size_t threads = want.size() - 1;
  const std::vector<unsigned> spilled(kBlocks * threads * fuzz::kSpilledCells);
  unsigned* locks = upload(std::vector<unsigned>(2 * kBlocks));
  const auto got = results(kBlocks * threads, kernel, kBlocks, shape, seed,
                           upload(std::vector{seed}), upload(table), upload(spilled), locks);
  const auto sums = download(locks, 2 * kBlocks);
  for (size_t i = 0; i < got.size(); ++i) {
    const size_t block = i / threads;
    if (got[i] == want.begin()[i % threads] && sums[2 * block + 1] == want.begin()[threads])
      continue;
    std::printf("kernel%u: thread %zu of block %zu, or its sum, is wrong\n", seed, i % threads,
                block);
    std::fflush(stdout);
    return false;
  }
  return true;
}
