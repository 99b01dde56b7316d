// __half, __hip_bfloat16, _Float16 and their functions, on the device and the host, for every bit
// pattern. The reference rounds a long double by scaling it to an integer.
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include "narrow.h"

// Programs define what their ROCm lacked, and theirs is the one that is called.
int __ushort2bfloat16_rd(unsigned short);
static_assert(std::is_same_v<decltype(__ushort2bfloat16_rd(1)), int>);
char operator>=(__half2, __half2);
static_assert(std::is_same_v<decltype(__half2() >= __half2()), char>);

static_assert(std::is_constructible_v<__half, hip_bfloat16> &&
              std::is_constructible_v<__half, __hip_bfloat16> &&
              std::is_constructible_v<__hip_bfloat16, __half> &&
              std::is_constructible_v<hip_bfloat16, __half>);

template <class T>
constexpr Format kFormat =
    std::is_same_v<T, __half> ? Format{11, -14, 65504} : Format{8, -126, 0x1.fep127L};

template <class T>
float nearest(long double x) {
  return kFormat<T>.rounded(x, rintl);
}

// Operands travel as floats, which hold them exactly.
template <class T>
std::vector<Operands<float>> everyValue() {
  const auto value = [](uint64_t bits) { return kFormat<T>.decoded(bits & 0xffff, 16, true); };
  auto inputs = sweep<float>({0, -0.0f, 1, -1, value(1), INFINITY, -INFINITY, NAN}, 0, value);
  for (unsigned bits = 0; bits < 0x10000; ++bits) {
    // Mostly of like size, so that sums are inexact.
    const uint64_t spread = bits % 4 == 0 ? 0xffff : 0x8fff;
    inputs.push_back({value(bits), value(bits ^ (randomBits() & spread)), value(randomBits())});
  }
  // The product is a tie, which only the tiny addend breaks.
  const float step = std::ldexp(1.0f, 1 - kFormat<T>.digits);
  for (const float addend : {value(1), -value(1)}) inputs.push_back({1536, 1 + step, addend});
  return inputs;
}

template <class T>
float exactFma(long double x, long double y, long double z) {
  const long double product = x * y, sum = product + z;
  const long double lost = fabsl(product) > fabsl(z) ? product - sum + z : z - sum + product;
  // What long double loses matters only if it leaves a tie, which has few digits.
  return nearest<T>(
      lost == 0 || lost != lost || double(sum) != sum ? sum : nextafterl(sum, lost * INFINITY));
}

float saturated(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

template <class T>
__host__ __device__ T afterAssignments(T a, T b) {
  volatile T kept;
  kept = a;
  T sum = kept;
  sum += b;
  sum++;
  --sum;
  return +sum;
}

template <class T, class T2>
void testArithmetic() {
#define X T(x)
#define Y T(y)
#define Z T(z)
#define XY T2(X, Y)
#define YZ T2(Y, Z)
#define ROUNDS(tested, exact) SAME(float(tested), nearest<T>(exact))
  using L = long double;
  compare<true>(
      everyValue<T>(), SAME(float(X), x), ROUNDS(X + Y, L(x) + y), ROUNDS(X - Y, L(x) - y),
      ROUNDS(X * Y, L(x) * y), ROUNDS(X / Y, L(x) / y), SAME(float(-X), -x),
      SAME(float(__habs(X)), fabsf(x)),
      ROUNDS(__hadd_rn(__hmul_rn(X, Y), Z), nearest<T>(L(x) * y) + L(z)),
      ROUNDS(afterAssignments(X, Y), nearest<T>(nearest<T>(L(x) + y) + 1.0L) - 1.0L),
      SAME(float(__hfma(X, Y, Z)), exactFma<T>(x, y, z)),
      SAME(float(__hfma_sat(X, Y, Z)), saturated(exactFma<T>(x, y, z))),
      SAME(float(__hsub_sat(X, Y)), saturated(nearest<T>(L(x) - y))),
      SAME(float(__hmax(X, Y)) + 0, fmaxf(x, y) + 0),
      SAME(float(__hmin_nan(X, Y)) + 0, std::isunordered(x, y) ? NAN : fminf(x, y) + 0),
      SAME(X < Y, x < y), SAME(X >= Y, x >= y), SAME(X != Y, x != y), SAME(__heq(X, Y), x == y),
      SAME(__hne(X, Y), std::islessgreater(x, y)), SAME(__hleu(X, Y), !(x > y)),
      SAME(__hequ(X, Y), !std::islessgreater(x, y)), SAME(__hisnan(X), x != x),
      SAME(__hisinf(X), std::isinf(x)), ROUNDS(__low2float(XY + YZ), L(x) + y),
      ROUNDS(__high2float(__hmul2(XY, YZ)), L(y) * z), ROUNDS((XY - YZ).y, L(y) - z),
      ROUNDS(__hsub2(XY, YZ).x, L(x) - y), ROUNDS(__h2div(XY, __lowhigh2highlow(YZ)).x, L(x) / z),
      SAME(float(__hfma2(XY, YZ, -XY).y), exactFma<T>(y, z, -y)),
      SAME(float(__hgt2(XY, YZ).y), y > z ? 1.0f : 0.0f), SAME(__hblt2(XY, YZ), x < y && y < z),
      SAME(__hge2_mask(XY, YZ), (x >= y ? 0xffffu : 0) + (y >= z ? 0xffff0000 : 0)),
      SAME(XY == T2(X, Z), x == x && y == z));
}

// Each result is that of the float function, rounded: the exact one's, or rarely its neighbour.
template <class T>
__device__ int wrongFunctions(T a) {
  const float x = a;
  const T got[] = {hceil(a),  hfloor(a), hrint(a), htrunc(a),
                   hsqrt(a),  hrsqrt(a), hrcp(a),  hsin(a),
                   hcos(a),   htanh(a),  hexp(a),  hexp2(a),
                   hexp10(a), hlog(a),   hlog2(a), h2log10({T(1), a}).y};
  const float wanted[] = {ceilf(x),  floorf(x), rintf(x), truncf(x), sqrtf(x), rsqrtf(x),
                          1 / x,     sinf(x),   cosf(x),  tanhf(x),  expf(x),  exp2f(x),
                          exp10f(x), logf(x),   log2f(x), log10f(x)};
  int wrong = 0;
  for (int i = 0; i < 16; ++i)
    wrong |= !(got[i] == T(wanted[i]) || (__hisnan(got[i]) && isnan(wanted[i]))) << i;
  return wrong;
}

void testBuiltInType() {
  using T = __half;
  using H = _Float16;
  using L = long double;
  compare(everyValue<T>(), ROUNDS(H(x) * H(y), L(x) * y),
          SAME(float(H(y) * H(z) + H(x)), exactFma<T>(y, z, x)),
          ROUNDS(__builtin_sqrtf16(H(x)), sqrtl(x)),
          ROUNDS(__builtin_fmodf16(H(x), H(y)), fmodl(x, y)),
          SAME(float(__builtin_floorf16(H(x))), floorf(x)),
          SAME(__builtin_isnormal(H(x)), std::isfinite(x) && fabsf(x) >= 0x1p-14f),
          SAME(float(x < y ? H(x) : -H(z)), x < y ? x : -z), SAME(float(__half(H(x))), x),
          SAME(wrongFunctions(__half(x)), 0), SAME(wrongFunctions(__hip_bfloat16(x)), 0));
}

#define IN_MODES(name, operand, exact)                                    \
  SAME(float(name##_rn(operand)), kFormat<T>.rounded(exact, rintl)),      \
      SAME(float(name##_rz(operand)), kFormat<T>.rounded(exact, truncl)), \
      SAME(float(name##_ru(operand)), kFormat<T>.rounded(exact, ceill)),  \
      SAME(float(name##_rd(operand)), kFormat<T>.rounded(exact, floorl))
#define TO_INTEGER(name, Integer, mode, whole) \
  SAME(name##_##mode(X), clamped<Integer>(whole(nearest<T>(x))))

#define CONVERSIONS(word)                                                             \
  compare<true>(aroundTies<float>(kFormat<T>), IN_MODES(__float2##word, x, x),        \
                TO_INTEGER(__##word##2int, int, rn, rintl),                           \
                TO_INTEGER(__##word##2short, short, rz, truncl),                      \
                TO_INTEGER(__##word##2ushort, uint16_t, ru, ceill),                   \
                TO_INTEGER(__##word##2uint, unsigned, rd, floorl),                    \
                TO_INTEGER(__##word##2ll, int64_t, rd, floorl),                       \
                TO_INTEGER(__##word##2ull, uint64_t, rn, rintl),                      \
                ROUNDS(__##word##22float2(__floats2##word##2_rn(x, y)).y, y),         \
                ROUNDS(__short_as_##word(__##word##_as_ushort(X)), x));               \
  compare<true>(integerSweep<int64_t>(4000), IN_MODES(__short2##word, x, short(x)),   \
                IN_MODES(__uint2##word, x, unsigned(x)), IN_MODES(__ll2##word, x, x), \
                IN_MODES(__ull2##word, x, uint64_t(x)));                              \
  if (deviceProperties().arch.hasDoubles)                                             \
  compare<true>(aroundTies<double>(kFormat<T>), ROUNDS(__double2##word(x), x))

void testHalfConversions() {
  using T = __half;
  CONVERSIONS(half);
}

void testBfloatConversions() {
  using T = __hip_bfloat16;
  using Old = hip_bfloat16;
  CONVERSIONS(bfloat16);
  compare<true>(aroundTies<float>(kFormat<T>), ROUNDS(Old(x), x),
                SAME(float(Old(x, Old::truncate)), kFormat<T>.rounded(x, truncl)),
                ROUNDS(-Old(x) * Old(y), -1.0L * nearest<T>(x) * nearest<T>(y)),
                SAME(Old(x) < Old(y), nearest<T>(x) < nearest<T>(y)),
                SAME(std::isnan(Old(x)), x != x));
}

int main() {
  testArithmetic<__half, __half2>();
  testArithmetic<__hip_bfloat16, __hip_bfloat162>();
  testBuiltInType();
  testHalfConversions();
  testBfloatConversions();
  return verdict();
}
