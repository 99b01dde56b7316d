// What the threads of a block compute together, and the values that they combine.
#pragma once

#include <limits>

#include "libraries/hipblas/kernels/launch.h"

namespace chip::blas {

template <class V>
__device__ __forceinline__ V shuffle(V value, int lane) {
  struct Words {
    int word[sizeof(V) / sizeof(int)];
  };
  auto words = __builtin_bit_cast(Words, value);
#pragma unroll
  for (int& word : words.word) word = __shfl(word, lane, kLanes);
  return __builtin_bit_cast(V, words);
}

// Gives every lane the same sum of their values.
template <class V>
__device__ __forceinline__ V sumOverWarp(V value) {
#pragma unroll
  for (int distance = kLanes / 2; distance > 0; distance /= 2) {
    value = value + shuffle(value, threadIdx.x % kLanes ^ distance);
  }
  return value;
}

// Gives every thread of a block of kThreads the same sum of their values.
template <class V>
__device__ __forceinline__ V sumOverBlock(V value) {
  __shared__ V ofWarps[kThreads / kLanes];
  const int lane = threadIdx.x % kLanes;
  value = sumOverWarp(value);
  __syncthreads();  // an earlier sum may still be being read
  if (lane == 0) ofWarps[threadIdx.x / kLanes] = value;
  __syncthreads();
  value = ofWarps[0];
#pragma unroll 1
  for (int warp = 1; warp < kThreads / kLanes; ++warp) value = value + ofWarps[warp];
  return value;
}

// Sums over `count` threads, a power of two, that are `distance` apart in a block of two
// dimensions. The first of them, whose `rank` is zero, gets the sum.
template <class T>
__device__ __forceinline__ T sumOverGroup(T value, int rank, int count, int distance) {
  __shared__ T sums[kThreads];
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (int half = count / 2; half > 0; half /= 2) {
    if (rank >= half && rank < 2 * half) sums[thread] = value;
    __syncthreads();
    if (rank < half) value = value + sums[thread + half * distance];
  }
  return value;
}

// Adding two keeps the one with the higher score, or the earlier of equals. Zeros are no candidate.
template <class R>
struct Candidate {
  R score;
  Index place;  // counted from one

  friend constexpr Candidate operator+(Candidate a, Candidate b) {
    const bool isBetter = b.score > a.score || (b.score == a.score && b.place < a.place);
    const bool takesB = a.place == 0 || (b.place != 0 && isBetter);
    return {takesB ? b.score : a.score, takesB ? b.place : a.place};
  }
};

// A sum of squares that neither overflows nor underflows, by Blue's three accumulators.
template <class R>
struct Squares {
  static constexpr bool kIsSingle = sizeof(R) == sizeof(float);
  static constexpr R kTiny = kIsSingle ? 0x1p-63 : 0x1p-511, kHuge = kIsSingle ? 0x1p52 : 0x1p486;
  static constexpr R kUp = kIsSingle ? 0x1p75 : 0x1p537, kDown = kIsSingle ? 0x1p-76 : 0x1p-538;

  R tiny, medium, huge;

  template <class T>
  __device__ static Squares of(T value) {
    if constexpr (kIsComplex<T>) {
      return of(value.real) + of(value.imaginary);
    } else {
      const bool isTiny = std::fabs(value)<kTiny, isHuge = std::fabs(value)> kHuge;
      const R part = value * (isTiny ? kUp : isHuge ? kDown : R(1)), square = part * part;
      return {isTiny ? square : 0, isTiny || isHuge ? 0 : square, isHuge ? square : 0};
    }
  }

  friend constexpr Squares operator+(Squares a, Squares b) {
    return {a.tiny + b.tiny, a.medium + b.medium, a.huge + b.huge};
  }

  __device__ R root() const {
    if (huge > 0) return std::sqrt(huge + medium * kDown * kDown) / kDown;
    if (tiny == 0) return std::sqrt(medium);
    return std::hypot(std::sqrt(medium), std::sqrt(tiny) / kUp);
  }
};

}  // namespace chip::blas
