// A reference for floating-point formats narrower than float, which shares nothing with CHIP's.
#pragma once

#include "cases.h"

struct Format {
  int digits;
  int leastExponent;  // of a normal number
  long double largest;

  // `whole` rounds to an integer in the wanted direction.
  float rounded(long double x, long double (*whole)(long double)) const {
    if (!std::isfinite(x) || x == 0) return x;
    const long double place = ldexpl(1, max(ilogbl(x), leastExponent) + 1 - digits);
    const long double result = whole(x / place) * place;
    if (fabsl(result) <= largest) return result;
    const bool goesOutward = whole(copysignl(0.75, x)) != 0;
    return copysignl(goesOutward ? INFINITY : largest, x);
  }

  // Past the largest number come infinity, if the format has it, and NaN.
  float decoded(unsigned bits, int width, bool hasInfinity) const {
    const unsigned one = 1u << (digits - 1), size = bits % (1u << (width - 1)),
                   exponent = size / one;
    long double value =
        ldexpl(size % one + (exponent ? one : 0), leastExponent + max(int(exponent), 1) - digits);
    if (value > largest) value = hasInfinity && size % one == 0 ? INFINITY : NAN;
    return size == bits ? value : -value;
  }
};

// The usual sweep, and the numbers at and beside the halfway points of the format.
template <class T>
std::vector<Operands<T>> aroundTies(const Format& format) {
  auto inputs = realSweep<T>(3000);
  for (int i = 0; i < 3000; ++i) {
    const int exponent =
        int(randomBits() % (8 - 2 * format.leastExponent)) + format.leastExponent - 4;
    const int64_t odd = int64_t(randomBits()) >> (63 - format.digits - 1) | 1;
    const T tie = std::ldexp(T(odd), exponent - format.digits), other = inputs[i].y;
    for (const T x : {tie, std::nextafter(tie, T(0)), std::nextafter(tie, 2 * tie)})
      inputs.push_back({x, other, tie});
  }
  return inputs;
}
