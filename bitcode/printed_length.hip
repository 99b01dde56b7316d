// How many characters the host will print for a call of printf, which is its result on AMD's chips.
// It takes no doubles, so that any device can print a float.
#include "code/printf_format.h"
#include "state.h"

namespace {

using namespace chip::code;

constexpr int kFractionBits = 52;
constexpr int kBias = 1023;

__device__ int larger(int a, int b) { return a > b ? a : b; }

__device__ int digitsOf(U64 value, U32 base) {
  int digits = 1;
  for (; value >= base; value /= base) ++digits;
  return digits;
}

// The exact decimal digits of mantissa * 2^power.
class Decimal {
 public:
  struct Rounded {
    int exponent;
    int digits;  // without trailing zeros
  };

  __device__ Decimal(U64 mantissa, int power) {
    append(mantissa);
    if (mantissa == 0) return;
    // A negative power of two is that of five, with the point moved.
    for (int left = __builtin_abs(power); left > 0; --left) multiply(power < 0 ? 5 : 2);
    count_ = (size_ - 1) * kLimbDigits + digitsOf(limbs_[size_ - 1], 10);
    exponent_ = count_ - 1 + (power < 0 ? power : 0);
  }

  __device__ int exponent() const { return exponent_; }

  __device__ Rounded roundedTo(int kept) const {
    const bool up = roundsUp(kept);
    int digits = kept < count_ ? kept : count_;
    while (digits > 0 && digit(digits - 1) == (up ? 9 : 0)) --digits;
    return {exponent_ + (up && digits == 0), larger(digits, 1)};
  }

 private:
  static constexpr int kLimbDigits = 9;
  static constexpr U32 kLimbBase = 1'000'000'000;
  static constexpr int kMostDigits = 767;

  __device__ void append(U64 value) {
    for (; value != 0 || size_ == 0; value /= kLimbBase) limbs_[size_++] = value % kLimbBase;
  }

  __device__ void multiply(U64 factor) {
    U64 carry = 0;
    for (int i = 0; i < size_; ++i, carry /= kLimbBase) {
      carry += limbs_[i] * factor;
      limbs_[i] = carry % kLimbBase;
    }
    append(carry);
  }

  // From the most significant.
  __device__ U32 digit(int index) const {
    const int place = count_ - 1 - index;
    U32 limb = limbs_[place / kLimbDigits];
    for (int i = place % kLimbDigits; i > 0; --i) limb /= 10;
    return limb % 10;
  }

  // Ties go to even.
  __device__ bool roundsUp(int kept) const {
    if (kept < 0 || kept >= count_) return false;
    if (digit(kept) != 5) return digit(kept) > 5;
    for (int i = kept + 1; i < count_; ++i)
      if (digit(i) != 0) return true;
    return kept > 0 && digit(kept - 1) % 2 == 1;
  }

  U32 limbs_[kMostDigits / kLimbDigits + 1];
  int size_ = 0;
  int count_ = 1;
  int exponent_ = 0;
};

__device__ int fractionLength(const Conversion& form, int digits) {
  return digits + (digits > 0 || form.isAlternate);
}

__device__ int decimalLength(const Conversion& form, const Decimal& value) {
  const char style = form.letter | 0x20;  // in lower case
  const int precision = form.precision < 0 ? 6 : form.precision;
  const int kept = style == 'f'   ? value.exponent() + 1 + precision
                   : style == 'e' ? precision + 1
                                  : larger(precision, 1);
  const auto [exponent, digits] = value.roundedTo(kept);
  const int shown = style == 'g' && !form.isAlternate ? digits : kept;
  if (style == 'e' || (style == 'g' && (exponent < -4 || exponent >= kept)))
    return 3 + fractionLength(form, shown - 1) + larger(digitsOf(__builtin_abs(exponent), 10), 2);
  const int decimals = style == 'f' ? precision : larger(shown - 1 - exponent, 0);
  return larger(exponent, 0) + 1 + fractionLength(form, decimals);
}

__device__ int floatLength(const Conversion& form, U64 bits) {
  const int sign = bits >> 63 || form.showsSign;
  const int biased = static_cast<int>(bits >> kFractionBits & 0x7ff);
  const U64 fraction = bits & ((1ul << kFractionBits) - 1);
  if (biased == 0x7ff) return sign + 3;
  const U64 mantissa = fraction | U64{biased != 0} << kFractionBits;
  const int power = mantissa == 0 ? 0 : larger(biased, 1) - kBias;
  if (form.letter != 'a' && form.letter != 'A')
    return sign + decimalLength(form, Decimal(mantissa, power - kFractionBits));
  const int exact = fraction == 0 ? 0 : kFractionBits / 4 - __builtin_ctzl(fraction) / 4;
  return sign + 5 + fractionLength(form, form.precision < 0 ? exact : form.precision) +
         digitsOf(__builtin_abs(power), 10);
}

__device__ int bitsOfInteger(const Conversion& form) {
  const long modifiers = form.end - 1 - form.modifiers;
  if (form.letter == 'p') return 64;
  if (modifiers == 0) return 32;
  return *form.modifiers != 'h' ? 64 : modifiers == 1 ? 16 : 8;
}

__device__ int integerLength(const Conversion& form, U64 word) {
  const bool isSigned = form.letter == 'd' || form.letter == 'i';
  const int unused = 64 - bitsOfInteger(form);
  word <<= unused;
  const bool isNegative = isSigned && word >> 63;
  const U64 value = (isNegative ? -word : word) >> unused;
  const U32 base = isSigned || form.letter == 'u' ? 10 : form.letter == 'o' ? 8 : 16;
  const int digits = value == 0 ? 0 : digitsOf(value, base);
  const int padded = larger(digits, form.precision < 0 ? 1 : form.precision);
  if (form.letter == 'p') return value == 0 ? 5 : form.showsSign + 2 + padded;
  if (isSigned) return (isNegative || form.showsSign) + padded;
  if (!form.isAlternate || base == 10) return padded;
  return base == 8 ? larger(padded, digits + 1) : padded + (value == 0 ? 0 : 2);
}

__device__ int textLength(const char* text, U32 longest) {
  U32 length = 0;
  while (text && length < longest && text[length] != '\0') ++length;
  return static_cast<int>(length);
}

__device__ bool isOneOf(char letter, const char* letters) {
  while (*letters != '\0' && *letters != letter) ++letters;
  return *letters != '\0';
}

// As on the host, a conversion that is invalid or lacks its arguments is printed as it stands.
__device__ int convertedLength(Conversion form, const U64*& next, const U64* end) {
  if (form.letter == '%') return 1;
  const int asItStands = static_cast<int>(form.end - form.start);
  if (end - next <= form.widthIsArgument + form.precisionIsArgument) {
    next = end;
    return asItStands;
  }
  if (form.widthIsArgument) form.width = __builtin_abs(static_cast<int>(*next++));
  if (form.precisionIsArgument) form.precision = static_cast<int>(*next++);
  const U64 word = *next++;
  if (form.letter == 'n') return 0;
  if (form.letter == 'c') return larger(form.width, 1);
  if (form.letter == 's') {
    const auto* text = reinterpret_cast<const char*>(word);
    return larger(form.width, textLength(text, form.precision));
  }
  if (isOneOf(form.letter, "fFeEgGaA")) return larger(form.width, floatLength(form, word));
  return isOneOf(form.letter, "diouxXp") ? larger(form.width, integerLength(form, word))
                                         : asItStands;
}

}  // namespace

extern "C" __device__ __noinline__ int __chip_printed_length(const char* format,
                                                             const U64* arguments, U32 count) {
  const U64* end = arguments + count;
  int length = 0;
  for (Conversion next = nextConversion(format); next.start; next = nextConversion(format)) {
    length += static_cast<int>(next.start - format) + convertedLength(next, arguments, end);
    format = next.end;
  }
  return length + textLength(format, ~0u);
}
