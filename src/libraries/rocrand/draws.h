// Turns an engine's words into values of a distribution, by upstream's own functions. How many
// words a draw takes, and how many values it gives, is part of rocRAND's sequences.
#pragma once

// Nothing here keeps half of a pair of normal values, so the engines need no room for one.
#define ROCRAND_DETAIL_BM_NOT_IN_STATE
#include <rocrand/rocrand_discrete.h>
#include <rocrand/rocrand_normal.h>
#include <rocrand/rocrand_uniform.h>

#include <array>
#include <bit>

#include "libraries/rocrand/requests.h"

namespace chip::rand {

namespace upstream = rocrand_device::detail;

// The words of these do not cover all 32 bits.
template <class Engine>
constexpr bool kIsMrg = std::is_same_v<Engine, rocrand_state_mrg31k3p> ||
                        std::is_same_v<Engine, rocrand_state_mrg32k3a>;

template <class Engine, class Wanted>
constexpr unsigned kWordsPerDraw = 1;
template <class Engine>
constexpr unsigned kWordsPerDraw<Engine, Uniform<double>> = kIsMrg<Engine> ? 1 : 2;
template <class Engine>
constexpr unsigned kWordsPerDraw<Engine, Normal<float>> = 2;
template <class Engine>
constexpr unsigned kWordsPerDraw<Engine, Normal<double>> = kIsMrg<Engine> ? 2 : 4;

template <class Engine>
__host__ __device__ unsigned allBits(unsigned word) {
  if constexpr (kIsMrg<Engine>) return upstream::mrg_uniform_distribution_uint<Engine>(word);
  return word;
}

template <class Engine, std::integral T>
__host__ __device__ auto draw(Uniform<T>, const unsigned* words) {
  return std::bit_cast<std::array<T, sizeof(unsigned) / sizeof(T)>>(allBits<Engine>(*words));
}

template <class Engine>
__host__ __device__ std::array<half, 2> draw(Uniform<half>, const unsigned* words) {
  const unsigned bits = allBits<Engine>(*words);
  return {upstream::uniform_distribution_half(bits),
          upstream::uniform_distribution_half(bits >> 16)};
}

template <class Engine>
__host__ __device__ std::array<float, 1> draw(Uniform<float>, const unsigned* words) {
  if constexpr (kIsMrg<Engine>) return {upstream::mrg_uniform_distribution<Engine>(*words)};
  return {upstream::uniform_distribution(*words)};
}

template <class Engine>
__host__ __device__ std::array<double, 1> draw(Uniform<double>, const unsigned* words) {
  if constexpr (kIsMrg<Engine>)
    return {upstream::mrg_uniform_distribution_double<Engine>(*words)};
  else
    return {upstream::uniform_distribution_double(words[0], words[1])};
}

// From a value of the standard normal distribution.
template <class T, class Real>
__host__ __device__ T shaped(Normal<T> wanted, Real standard) {
  const Real value = Real(wanted.mean) + standard * Real(wanted.deviation);
  return T(wanted.isOfLogarithm ? std::exp(value) : value);
}

__host__ __device__ inline unsigned shaped(RoundedNormal wanted, double standard) {
  return unsigned(round(wanted.deviation * standard + wanted.mean));
}

template <class Engine, class T>
__host__ __device__ auto standardNormals(const unsigned* words) {
  if constexpr (std::is_same_v<T, half>)
    return __half22float2(upstream::normal_distribution_half2(allBits<Engine>(*words)));
  else if constexpr (std::is_same_v<T, float> && kIsMrg<Engine>)
    return upstream::mrg_normal_distribution2<Engine>(words[0], words[1]);
  else if constexpr (std::is_same_v<T, float>)
    return upstream::normal_distribution2(words[0], words[1]);
  else if constexpr (kIsMrg<Engine>)
    return upstream::mrg_normal_distribution_double2<Engine>(words[0], words[1]);
  else
    return upstream::normal_distribution_double2(uint4(words[0], words[1], words[2], words[3]));
}

template <class Engine, class T>
__host__ __device__ std::array<T, 2> draw(Normal<T> wanted, const unsigned* words) {
  const auto pair = standardNormals<Engine, T>(words);
  return {shaped(wanted, pair.x), shaped(wanted, pair.y)};
}

template <class Engine>
__host__ __device__ std::array<unsigned, 1> draw(const Discrete& wanted, const unsigned* words) {
  return {upstream::discrete_alias(allBits<Engine>(*words), wanted.table)};
}

template <class Engine>
__host__ __device__ std::array<unsigned, 1> draw(RoundedNormal wanted, const unsigned* words) {
  return {shaped(wanted, upstream::normal_distribution_double(allBits<Engine>(*words)))};
}

// An array to fill with draws, of which the last may not fit whole.
template <class Engine, class Wanted>
struct Output {
  static constexpr unsigned kWords = kWordsPerDraw<Engine, Wanted>;
  static constexpr unsigned kValues =
      std::tuple_size_v<decltype(draw<Engine>(std::declval<Wanted>(), nullptr))>;

  __host__ __device__ size_t draws() const { return (count + kValues - 1) / kValues; }

  // Fills so many draws from `index`, with one store if it can. If it `endsBackwards`, a draw that
  // does not fit whole gives its last values first.
  template <unsigned kDraws = 1>
  __host__ __device__ void fill(size_t index, const unsigned* words,
                                bool endsBackwards = false) const {
    using Value = Wanted::Value;
    constexpr unsigned kCount = kDraws * kValues;
    struct alignas(kCount * sizeof(Value)) Run {
      std::array<Value, kValues> draws[kDraws];
    } run;
    for (unsigned i = 0; i < kDraws; ++i) run.draws[i] = draw<Engine>(wanted, words + i * kWords);
    const size_t first = index * kValues;
    const bool isWhole = first + kCount <= count;
    if (kCount > 1 && isWhole && reinterpret_cast<uintptr_t>(values) % sizeof run == 0) {
      *reinterpret_cast<Run*>(values + first) = run;
      return;
    }
    for (unsigned i = 0; i < kCount; ++i) {
      const auto& drawn = run.draws[i / kValues];
      if (first + i < count) {
        values[first + i] =
            endsBackwards && !isWhole ? drawn[kValues - 1 - i % kValues] : drawn[i % kValues];
      }
    }
  }

  Wanted wanted;
  Wanted::Value* values;
  size_t count;
};

}  // namespace chip::rand
