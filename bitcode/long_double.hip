// Conversions between double and the x87 format, in which memory holds a long double: a significand
// of 64 bits whose leading one is explicit, under 15 bits of exponent and the sign.
#include "state.h"

namespace {

constexpr int kBiasDifference = 16383 - 1023;
constexpr int kX87Infinite = 0x7fff;
constexpr int kDoubleInfinite = 0x7ff;
constexpr int kFractionBits = 52;
constexpr int kExtraBits = 63 - kFractionBits;
constexpr U64 kLeadingOne = 1ul << 63;

__device__ U64 bitsOf(double x) { return __builtin_bit_cast(U64, x); }
__device__ int exponentOf(double x) { return int(bitsOf(x) >> kFractionBits) & kDoubleInfinite; }
// Where the x87 format has it.
__device__ U64 fractionOf(double x) { return bitsOf(x) << kExtraBits & ~kLeadingOne; }

__device__ U64 nearestMagnitude(U64 significand, int exponent) {
  constexpr U64 kInfinity = U64{kDoubleInfinite} << kFractionBits;
  if (exponent == kX87Infinite && significand != kLeadingOne)
    return kInfinity | kInfinity >> 1;  // NaN
  exponent -= kBiasDifference;
  if (exponent >= kDoubleInfinite) return kInfinity;
  const int dropped = kExtraBits + (exponent < 1 ? 1 - exponent : 0);
  if (dropped > 64) return 0;
  const U64 kept = significand >> (dropped - 1) >> 1;
  const bool roundsUp = (significand << (64 - dropped) | (kept & 1)) > kLeadingOne;
  // The leading one, and any carry from rounding, add to the exponent.
  return (U64(exponent < 1 ? 0 : exponent - 1) << kFractionBits) + kept + roundsUp;
}

}  // namespace

extern "C" __device__ double __chip_from_x87(U64 significand, U32 signAndExponent) {
  return __builtin_bit_cast(double,
                            U64{signAndExponent >> 15} << 63 |
                                nearestMagnitude(significand, int(signAndExponent & kX87Infinite)));
}

extern "C" __device__ U64 __chip_x87_significand(double x) {
  const U64 fraction = fractionOf(x);
  if (exponentOf(x) != 0) return kLeadingOne | fraction;
  return fraction == 0 ? 0 : fraction << __builtin_clzl(fraction);
}

extern "C" __device__ U64 __chip_x87_sign_and_exponent(double x) {
  const U64 sign = bitsOf(x) >> 63 << 15;
  if (exponentOf(x) == kDoubleInfinite) return sign | kX87Infinite;
  if (exponentOf(x) != 0) return sign | (exponentOf(x) + kBiasDifference);
  return fractionOf(x) == 0 ? sign : sign | (kBiasDifference + 1 - __builtin_clzl(fractionOf(x)));
}
