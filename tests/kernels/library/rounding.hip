// Arithmetic and conversions in each rounding mode, against the host's processor in that mode.
#include <cfenv>

#include "cases.h"

// Volatile keeps the operation between the changes of mode.
template <class Result, class T, class Operation>
Result inMode(int mode, Operation operation, T x, T y, T z) {
  volatile T operands[] = {x, y, z};
  std::fesetround(mode);
  const volatile Result result = operation(operands[0], operands[1], operands[2]);
  std::fesetround(FE_TONEAREST);
  return result;
}

#define IN_MODE(call, mode, Result, exact) \
  SAME(call, inMode<Result>(mode, OF_OPERANDS(exact), x, y, z))
#define ROUNDED(name, operands, Result, exact)                   \
  IN_MODE(name##_rn operands, FE_TONEAREST, Result, exact),      \
      IN_MODE(name##_rz operands, FE_TOWARDZERO, Result, exact), \
      IN_MODE(name##_ru operands, FE_UPWARD, Result, exact),     \
      IN_MODE(name##_rd operands, FE_DOWNWARD, Result, exact)

#define FROM_REAL(T, letter, fused)                                                             \
  ROUNDED(__##letter##add, (x, y), T, x + y), ROUNDED(__##letter##sub, (x, y), T, x - y),       \
      ROUNDED(__##letter##mul, (x, y), T, x* y), ROUNDED(__##letter##div, (x, y), T, x / y),    \
      ROUNDED(__##letter##rcp, (x), T, 1 / x), ROUNDED(__##letter##sqrt, (x), T, std::sqrt(x)), \
      ROUNDED(fused, (x, y, z), T, std::fma(x, y, z)),                                          \
      ROUNDED(__##T##2int, (x), int, clamped<int>(nearbyintl(x))),                              \
      ROUNDED(__##T##2uint, (x), unsigned, clamped<unsigned>(nearbyintl(x))),                   \
      ROUNDED(__##T##2ll, (x), int64_t, clamped<int64_t>(nearbyintl(x))),                       \
      ROUNDED(__##T##2ull, (x), uint64_t, clamped<uint64_t>(nearbyintl(x)))

// Through a volatile long double, which holds every integer, so that it is rounded once.
template <class T>
T roundedOnce(long double integer) {
  const volatile long double exact = integer;
  return exact == 0 ? 0 : exact;
}

#define FROM_INTEGER(T)                                         \
  ROUNDED(__int2##T, (x), T, roundedOnce<T>(int(x))),           \
      ROUNDED(__uint2##T, (x), T, roundedOnce<T>(unsigned(x))), \
      ROUNDED(__ll2##T, (x), T, roundedOnce<T>(x)),             \
      ROUNDED(__ull2##T, (x), T, roundedOnce<T>(uint64_t(x)))

// With sums that cancel, wholly or nearly.
template <class T>
std::vector<Operands<T>> operands() {
  auto inputs = realSweep<T>(12000);
  for (size_t i = 0; i < 6000; ++i) {
    const auto [x, y, z] = inputs[i];
    inputs.push_back({x, y, i % 2 == 0 ? -x * y : std::nextafter(-x * y, z)});
  }
  return inputs;
}

int main() {
  compare(operands<float>(), FROM_REAL(float, f, __fmaf), SAME(__frsqrt_rn(x), float(1 / sqrtl(x))),
          SAME(__fadd_rn(__fmul_rn(x, y), z),
               inMode<float>(FE_TONEAREST, OF_OPERANDS(x * y), x, y, z) + z));
  compare(integerSweep<int64_t>(8000), FROM_INTEGER(float));
  if (hasDoubles()) {
    compare(operands<double>(), FROM_REAL(double, d, __fma),
            ROUNDED(__double2float, (x), float, float(x)));
    compare(integerSweep<int64_t>(8000), FROM_INTEGER(double));
  }
  return verdict();
}
