// Measures the error of math functions against the host's long double.
#pragma once

#include "cases.h"

using Exact = long double;

// An exact value, and the least size in whose last place its error is counted. That is for
// functions whose error near a zero is absolute; NaN puts the operands out of range.
struct Reference {
  Reference(Exact value, Exact scale = 0) : value(value), scale(scale) {}
  Exact value, scale;
};

template <class Tested>
struct Bound {
  const char* text;
  double ulps;  // from the correctly rounded result, as HIP and CUDA count them
  Tested tested;
  Reference (*reference)(Exact, Exact, Exact);
};
template <class Tested, class Lambda>
Bound(const char*, double, Tested, Lambda) -> Bound<Tested>;

#define WITHIN(ulps, tested, ...)                                                           \
  Bound {                                                                                   \
    #tested, ulps, OF_OPERANDS(tested),                                                     \
        +[]([[maybe_unused]] Exact x, [[maybe_unused]] Exact y, [[maybe_unused]] Exact z) { \
          return Reference(__VA_ARGS__);                                                    \
        }                                                                                   \
  }

template <class T>
Exact errorOf(T got, Reference exact) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(exact.scale) || isSame(got, T(exact.value))) return 0;
  const bool wrongZero = got == 0 && exact.value == 0 && exact.scale == 0;
  if (wrongZero || std::isnan(got) || !std::isfinite(exact.value)) return INFINITY;
  // Infinity counts as the number after the largest.
  const Exact past = std::ldexp(Exact(1), Limits::max_exponent);
  const auto finite = [&](Exact x) { return std::fmax(-past, std::fmin(x, past)); };
  const Exact size = std::fmax(std::fmax(std::fabs(exact.value), exact.scale), Limits::min());
  const Exact place =
      std::ldexp(Exact(1), std::ilogb(std::fmin(size, Limits::max())) + 1 - Limits::digits);
  return std::fabs(finite(got) - finite(T(exact.value))) / place;
}

template <class T, class Tested>
void judge(const Bound<Tested>& bound, const std::vector<Operands<T>>& inputs,
           const uint64_t* row) {
  const auto exact = [&](size_t i) {
    return bound.reference(inputs[i].x, inputs[i].y, inputs[i].z);
  };
  Exact worst = 0;
  size_t where = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Exact error = errorOf(fromBits<T>(row[i]), exact(i));
    if (error > worst) worst = error, where = i;
  }
  std::printf("%-6s %-36s %3.0Lf ULP (limit %g)\n", sizeof(T) == 4 ? "float" : "double", bound.text,
              std::ceil(worst), bound.ulps);
  if (worst > bound.ulps)
    fail(bound.text, inputs[where], fromBits<T>(row[where]), exact(where).value);
}

template <class T, class... Tested>
void measure(const std::vector<Operands<T>>& inputs, Bound<Tested>... bounds) {
  const auto all = evaluated<Typed<T, Tested>...>(inputs);
  size_t row = 0;
  (judge(bounds, inputs, &all[row++ * inputs.size()]), ...);
}

// The program's argument, if it has one, is the number of random operands.
inline size_t sampleCount(int argc, char** argv) { return argc > 1 ? std::atol(argv[1]) : 8000; }
