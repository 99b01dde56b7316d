// The functions of <cmath>, and those of HIP that drivers have built in.
#include "accuracy.h"

constexpr Exact kPi = M_PIl;

// The argument is reduced exactly before pi rounds it.
Exact exactSinPi(Exact x) {
  const Exact whole = rintl(x);
  if (x == whole && std::isfinite(x)) return copysignl(0, x);
  return sinl(kPi * (x - whole)) * (fmodl(whole, 2) == 0 ? 1 : -1);
}
Exact exactCosPi(Exact x) { return exactSinPi(0.5L - fabsl(remainderl(x, 2))); }

// glibc's powl is wrong for some infinite bases.
Exact exactPow(Exact x, Exact y) { return std::isinf(x) ? pow(double(x), double(y)) : powl(x, y); }

template <class T>
__host__ __device__ int smallInteger(T x, int limit) {
  return x > -limit && x < limit ? int(x) : 3;
}

template <class T>
__device__ T sineOrCosine(T x, bool timesPi, bool wantsCosine) {
  T sine, cosine;
  timesPi ? sincospi(x, &sine, &cosine) : sincos(x, &sine, &cosine);
  return wantsCosine ? cosine : sine;
}

template <class T>
void testAccuracy(const std::vector<Operands<T>>& inputs) {
  measure(inputs, WITHIN(4, sin(x), sinl(x)), WITHIN(4, cos(x), cosl(x)),
          WITHIN(4, tan(x), tanl(x)), WITHIN(2, sinpi(x), exactSinPi(x)),
          WITHIN(2, cospi(x), exactCosPi(x)), WITHIN(4, sineOrCosine(x, false, false), sinl(x)),
          WITHIN(4, sineOrCosine(x, false, true), cosl(x)),
          WITHIN(2, sineOrCosine(x, true, false), exactSinPi(x)),
          WITHIN(2, sineOrCosine(x, true, true), exactCosPi(x)), WITHIN(3, asin(x), asinl(x)),
          WITHIN(3, acos(x), acosl(x)), WITHIN(2, atan(x), atanl(x)),
          WITHIN(3, atan2(x, y), atan2l(x, y)), WITHIN(3, sinh(x), sinhl(x)),
          WITHIN(2, cosh(x), coshl(x)), WITHIN(2, tanh(x), tanhl(x)),
          WITHIN(3, asinh(x), asinhl(x)), WITHIN(4, acosh(x), acoshl(x)),
          WITHIN(3, atanh(x), atanhl(x)), WITHIN(2, exp(x), expl(x)), WITHIN(2, exp2(x), exp2l(x)),
          WITHIN(2, exp10(x), exp10l(x)), WITHIN(2, expm1(x), expm1l(x)),
          WITHIN(2, log(x), logl(x)), WITHIN(2, log2(x), log2l(x)), WITHIN(2, log10(x), log10l(x)),
          WITHIN(2, log1p(x), log1pl(x)), WITHIN(4, pow(x, y), exactPow(x, y)),
          WITHIN(2, rsqrt(x), 1 / sqrtl(x)), WITHIN(2, cbrt(x), cbrtl(x)),
          WITHIN(3, hypot(x, y), hypotl(x, y)), WITHIN(4, erf(x), erfl(x)),
          WITHIN(5, erfc(x), erfcl(x)), WITHIN(10, tgamma(x), tgammal(x)),
          WITHIN(6, lgamma(x), lgammal(x), x < -2 && x > -11 ? 16 : 0));
}

template <class T>
struct Parts {
  __host__ __device__ Parts(T x, T y) {
    fraction = frexp(x, &exponent);
    rest = modf(x, &whole);
    remainder = remquo(x, y, &quotient);
    quotient = remainder == remainder ? quotient % 8 : 0;
    exponent = isfinite(x) ? exponent : 0;
  }
  T fraction, rest, whole, remainder;
  int exponent = 0, quotient = 0;
};

// The host's result is the only right one.
#define EXACT(...) \
  Case { #__VA_ARGS__, OF_OPERANDS(__VA_ARGS__), OF_OPERANDS(__VA_ARGS__) }

template <class T>
void testExact(const std::vector<Operands<T>>& inputs) {
  compare(inputs, EXACT(x / y), EXACT(sqrt(x)), EXACT(fma(x, y, z)), EXACT(fabs(x)), EXACT(ceil(x)),
          EXACT(floor(x)), EXACT(trunc(x)), EXACT(rint(x)), EXACT(nearbyint(x)), EXACT(round(x)),
          EXACT(copysign(x, y)), EXACT(fdim(x, y)), EXACT(fmax(x, y) + 0), EXACT(fmin(x, y) + 0),
          EXACT(fmod(x, y)), SAME(remainder(x, y), T(remainderl(x, y))), EXACT(nextafter(x, y)),
          EXACT(logb(x)), EXACT(ilogb(x)), EXACT(ldexp(x, smallInteger(y, 3000))),
          EXACT(scalbn(x, smallInteger(y, 3000))),
          EXACT(scalbln(x, long(smallInteger(y, 3000)) << (z > 1 ? 32 : 0))),
          EXACT(Parts(x, y).fraction), EXACT(Parts(x, y).exponent), EXACT(Parts(x, y).rest),
          EXACT(Parts(x, y).whole), EXACT(Parts(x, y).remainder), EXACT(Parts(x, y).quotient),
          EXACT(isnan(x)), EXACT(isinf(x)), EXACT(isfinite(x)), EXACT(signbit(x)),
          EXACT(fpclassify(x)), EXACT(isunordered(x, y)), SAME(lrint(x), clamped<long>(rintl(x))),
          SAME(llrint(x), clamped<long>(rintl(x))), SAME(lround(x), clamped<long>(roundl(x))),
          SAME(llround(x), clamped<long>(roundl(x))), SAME(min(x, y) + 0, fmin(x, y) + 0),
          SAME(max(x, 1), fmax(x, T(1))));
}

// These have no overloads, so each precision names its own.
void testFloatNames(const std::vector<Operands<float>>& inputs) {
  compare(inputs, SAME(__isnanf(x), std::isnan(x)), SAME(__isinff(x), std::isinf(x)),
          SAME(__finitef(x), std::isfinite(x)), SAME(__signbitf(x), std::signbit(x)),
          SAME(__float_as_uint(nanf("0x2a")), 0x7fc0002au), SAME(fdividef(x, y), x / y),
          SAME(powif(1.5f, smallInteger(x, 12) & 7), powf(1.5f, smallInteger(x, 12) & 7)),
          SAME(__saturatef(x), x > 1   ? 1
                               : x > 0 ? x
                                       : 0));
}

void testDoubleNames(const std::vector<Operands<double>>& inputs) {
  compare(inputs, SAME(__isnan(x), std::isnan(x)), SAME(__isinf(x), std::isinf(x)),
          SAME(__finite(x), std::isfinite(x)), SAME(__signbit(x), std::signbit(x)),
          SAME(__double_as_longlong(nan("017")), 0x7ff800000000000f),
          SAME(powi(-2.0, smallInteger(x, 99)), pow(-2.0, smallInteger(x, 99))),
          SAME(__hiloint2double(__double2hiint(x), __double2loint(x)), x));
}

template <class T>
void test(size_t count, void (*testNames)(const std::vector<Operands<T>>&)) {
  const auto inputs = realSweep<T>(count);
  testAccuracy(inputs);
  testExact(inputs);
  testNames(inputs);
}

int main(int argc, char** argv) {
  test(sampleCount(argc, argv), testFloatNames);
  if (hasDoubles()) test(sampleCount(argc, argv), testDoubleNames);
  return verdict();
}
