// The addresses that kernels use, for both the device and the model. Between them they have every
// kind of spacing from lane to lane, and ones that hold in only some of the lanes.
#pragma once

#include <cstdint>

#ifndef __HIP__
#define __host__
#define __device__
#endif

namespace fuzz {

inline constexpr unsigned kTableSize = 1024;
inline constexpr unsigned kKeptCells = 6;     // private, for each thread
inline constexpr unsigned kSpilledCells = 5;  // global

inline unsigned tableEntry(unsigned index) { return index * 40503u + 77; }

struct Thread {
  unsigned x, y, linear;
  unsigned rounds;  // the sum of the enclosing loops' counters
  unsigned value;
};

// `read` takes an index of any integer type. The seed is not known when the kernel is compiled.
template <class Read>
__host__ __device__ unsigned lookUp(unsigned salt, unsigned seed, Thread thread, Read read) {
  const unsigned i = thread.x + thread.rounds + salt % 7, divisor = 5 + seed % 40;
  switch (salt % 12) {
    case 0:
      return read(thread.linear + thread.rounds);
    case 1:
      return read(i * (1 + salt / 12 % 5));
    case 2:
      return read(300 - static_cast<int>(i));
    case 3:
      return read(i / divisor);
    case 4:
      return read(static_cast<int>(i) % static_cast<int>(divisor));
    case 5:
      return read(thread.y * divisor + i);
    case 6:
      return thread.x >= seed % 4 ? read(thread.x - seed % 4) : 0;
    case 7:
      return read(static_cast<uint8_t>(i + 200 + seed % 50));
    case 8:
      return read((i + seed) % 32 * 2);
    case 9:
      return read((i + seed % 9) >> 3) + read(thread.x / 16);
    case 10:
      return read(200 + (static_cast<int>(thread.x) - static_cast<int>(divisor)) / 8);
    default:
      return read(thread.value % kTableSize);
  }
}

__host__ __device__ inline unsigned keptCell(unsigned salt, Thread thread) {
  return ((salt % 2 ? thread.value : salt) + thread.rounds) % kKeptCells;
}

// Wraps in 32 bits within a warp, and then shows the high half of its sign extension.
__host__ __device__ inline unsigned widen(unsigned salt, unsigned seed, Thread thread) {
  const unsigned forms[] = {0x7fffffe0u + seed % 32 + thread.x, thread.x * (seed * 2654435761u),
                            thread.x << 27, 0x80000010u + seed % 8 - thread.linear};
  const int64_t wide = static_cast<int>(forms[salt % 4] + thread.rounds);
  return static_cast<unsigned>(static_cast<uint64_t>(wide * 3 + thread.value) >> 20);
}

// A loop with two entries.
__host__ __device__ inline unsigned jumpIn(bool skips, unsigned value) {
  unsigned left = value % 5;
  if (skips) goto middle;
  while (left-- > 0) {
    if ((value ^= left) % 7 == 0) break;
  middle:
    value = value * 3 + 1;
  }
  return value;
}

// No two threads share a cell, as a kernel has one spacing.
__host__ __device__ inline unsigned spilledCell(unsigned spacing, unsigned salt, Thread thread) {
  return thread.linear * spacing + (salt + thread.rounds) % spacing;
}

}  // namespace fuzz
