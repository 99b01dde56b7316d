// Evaluates many expressions of x, y and z in one kernel, as drivers are slow to build each, and
// compares them with the host's.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "check.h"

template <class T>
struct Operands {
  T x, y, z;
};

template <class Tested, class Expected>
struct Case {
  const char* text;
  Tested tested;
  Expected expected;
};
template <class Tested, class Expected>
Case(const char*, Tested, Expected) -> Case<Tested, Expected>;

#define OF_OPERANDS(...)                                                          \
  []([[maybe_unused]] auto x, [[maybe_unused]] auto y, [[maybe_unused]] auto z) { \
    return __VA_ARGS__;                                                           \
  }
// The two must have the same bits, or both be NaN.
#define SAME(tested, expected) \
  Case { #tested, OF_OPERANDS(tested), OF_OPERANDS(expected) }

template <class Result, class Tested>
struct Typed {
  template <class T>
  static __device__ uint64_t bits(Operands<T> in) {
    const Result result = Tested()(in.x, in.y, in.z);
    uint64_t bits = 0;
    memcpy(&bits, &result, sizeof result);
    return bits;
  }
};

template <class T, class... Expressions>
__global__ void evaluate(uint64_t* out, const Operands<T>* in, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const Operands<T> operands = in[i];
  size_t row = 0;
  ((out[row++ * count + i] = Expressions::bits(operands)), ...);
}

// A row of results for each expression.
template <class... Expressions, class T>
std::vector<uint64_t> evaluated(const std::vector<Operands<T>>& inputs) {
  return results(sizeof...(Expressions) * inputs.size(), evaluate<T, Expressions...>,
                 inputs.size() / 64 + 1, 64, upload(inputs), inputs.size());
}

template <class T>
T fromBits(uint64_t bits) {
  T value;
  std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

template <class T>
bool isSame(T a, T b) {
  return std::memcmp(&a, &b, sizeof a) == 0 || (a != a && b != b);
}

inline int failures = 0;

template <class T>
void fail(const char* text, Operands<T> in, long double got, long double expected) {
  std::printf("FAIL %s of %.20Lg, %.20Lg, %.20Lg: %.20Lg, not %.20Lg\n", text,
              static_cast<long double>(in.x), static_cast<long double>(in.y),
              static_cast<long double>(in.z), got, expected);
  ++failures;
}

template <class T, class Case>
using ResultOf = std::invoke_result_t<decltype(Case::expected), T, T, T>;

// With OnHost, the tested expressions must also be right in host code.
template <bool OnHost = false, class T, class... Cases>
void compare(const std::vector<Operands<T>>& inputs, Cases... cases) {
  const auto all = evaluated<Typed<ResultOf<T, Cases>, decltype(cases.tested)>...>(inputs);
  const uint64_t* row = all.data();
  const auto check = [&]<class Case>(const Case& one) {
    using Result = ResultOf<T, Case>;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const auto [x, y, z] = inputs[i];
      const Result expected = one.expected(x, y, z);
      Result got = fromBits<Result>(row[i]);
      if constexpr (OnHost)
        if (isSame(got, expected)) got = one.tested(x, y, z);
      if (!isSame(got, expected)) return fail(one.text, inputs[i], got, expected);
    }
  };
  ((check(cases), row += inputs.size()), ...);
}

inline int verdict() { return failures == 0 ? pass() : 1; }

// SplitMix64, from a fixed seed.
inline uint64_t randomBits() {
  static uint64_t state = 1;
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// Every pair of the special values, then `count` operands from random(i).
template <class T, class Random>
std::vector<Operands<T>> sweep(const std::vector<T>& special, size_t count, Random random) {
  std::vector<Operands<T>> inputs;
  for (const T x : special)
    for (const T y : special) inputs.push_back({x, y, special[randomBits() % special.size()]});
  for (size_t i = 0; i < count; ++i) inputs.push_back({random(i), random(i), random(i)});
  return inputs;
}

template <class T>
std::vector<Operands<T>> realSweep(size_t count) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> special{Limits::quiet_NaN()};
  for (const T x : {T(0),
                    Limits::denorm_min(),
                    Limits::min() / 3,
                    Limits::min(),
                    Limits::epsilon(),
                    T(0.5),
                    1 - Limits::epsilon() / 2,
                    T(1),
                    1 + Limits::epsilon(),
                    T(1.5),
                    T(2),
                    T(2.5),
                    T(3),
                    T(M_PI),
                    T(0x1p31),
                    T(0x1p32),
                    T(0x1p63),
                    T(0x1p64),
                    Limits::max(),
                    Limits::infinity()})
    special.insert(special.end(), {x, -x});
  return sweep(special, count, [](size_t i) -> T {
    const T unit = T(int64_t(randomBits())) * T(0x1p-63);
    const T any = fromBits<T>(randomBits());
    const T choices[] = {any == any ? any : 0,
                         unit,
                         4 * unit,
                         30 * unit,
                         Limits::max_exponent * unit,
                         1 + std::ldexp(unit, -int(randomBits() % Limits::digits)),
                         std::ldexp(unit, int(randomBits() % 130) - 64),
                         T(int(unit * 80)) / 4,
                         Limits::min() * T(int(unit * 80)) / 32};
    return choices[(i % 3 == 0 ? randomBits() : i / 3) % std::size(choices)];
  });
}

template <class T>
std::vector<Operands<T>> integerSweep(size_t count) {
  std::vector<T> special;
  for (const int bit : {0, 5, 11, 16, 23, 24, 31, 32, 53, 63})
    for (const uint64_t x : {uint64_t{1} << bit, (uint64_t{1} << bit) - 1})
      special.insert(special.end(), {T(x), T(-x)});
  return sweep(special, count,
               [](size_t) { return T(int64_t(randomBits()) >> randomBits() % 64); });
}

// A whole number as GPUs convert it.
template <class Integer>
Integer clamped(long double whole) {
  using Limits = std::numeric_limits<Integer>;
  if (whole != whole) return 0;
  return whole < Limits::min() ? Limits::min() : whole > Limits::max() ? Limits::max() : whole;
}
