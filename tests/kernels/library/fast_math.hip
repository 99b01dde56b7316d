// The fast intrinsics, within CUDA's error bounds on the ranges where those hold. Built with
// -ffast-math for the device, where the plain functions must be the same instructions.
#include "accuracy.h"

// A scale for Reference.
Exact on(Exact x, Exact low, Exact high, Exact scale = 0) {
  return x >= low && x <= high ? scale : NAN;
}

__device__ float fastSineOrCosine(float x, bool wantsCosine) {
  float sine, cosine;
  __sincosf(x, &sine, &cosine);
  return wantsCosine ? cosine : sine;
}

#define AS_FAST(plain, fast) \
  SAME(__float_as_int(plain) == __float_as_int(fast) || !(x > 1e-9f && x < 30), true)

int main(int argc, char** argv) {
  const auto inputs = realSweep<float>(sampleCount(argc, argv));
  measure(inputs, WITHIN(6, __sinf(x), sinl(x), on(x, -M_PI, M_PI, 1)),
          WITHIN(6, __cosf(x), cosl(x), on(x, -M_PI, M_PI, 1)),
          WITHIN(6, fastSineOrCosine(x, false), sinl(x), on(x, -M_PI, M_PI, 1)),
          WITHIN(6, fastSineOrCosine(x, true), cosl(x), on(x, -M_PI, M_PI, 1)),
          WITHIN(24, __tanf(x), tanl(x), on(x, -1, 1, 1)),
          WITHIN(14, __expf(x), expl(x), on(x, -10, 10)),
          WITHIN(2, __exp2f(x), exp2l(x), on(x, -100, 100)),
          WITHIN(16, __exp10f(x), exp10l(x), on(x, -4, 4)),
          WITHIN(4, __logf(x), logl(x), on(x, 1e-30, 1e30, 1)),
          WITHIN(3, __log2f(x), log2l(x), on(x, 1e-30, 1e30, 1)),
          WITHIN(3, __log10f(x), log10l(x), on(x, 1e-30, 1e30, 1)),
          WITHIN(32, __powf(x, y), powl(x, y), on(x, 0.1, 10) + on(y, -3, 3)),
          WITHIN(32, powf(x, y), powl(x, y), on(x, 0.1, 10) + on(y, -3, 3)),
          WITHIN(32, powf(x, truncf(y)), powl(x, truncl(y)), on(x, -10, -0.1) + on(y, -3.9, 3.9)),
          WITHIN(0, powf(truncf(x), truncf(y)), powl(truncl(x), truncl(y)),
                 on(x, 0, 1.9, 1) + on(y, 0, 3)),
          WITHIN(2, __fdividef(x, y), x / y, on(fabsl(x), 1e-15, 1e15) + on(fabsl(y), 1e-15, 1e15)),
          WITHIN(3, sqrtf(x), sqrtl(x), on(x, 1e-30, 1e30)),
          WITHIN(4, y / sqrtf(x), y / sqrtl(x), on(x, 1e-15, 1e15) + on(y, 1e-15, 1e15)));
  compare(inputs, AS_FAST(sinf(x), __sinf(x)), AS_FAST(std::cos(x), __cosf(x)),
          AS_FAST(tanf(x), __tanf(x)), AS_FAST(std::exp(x), __expf(x)),
          AS_FAST(exp2f(x), __exp2f(x)), AS_FAST(exp10f(x), __exp10f(x)),
          AS_FAST(logf(x), __logf(x)), AS_FAST(log2f(x), __log2f(x)),
          AS_FAST(log10f(x), __log10f(x)), AS_FAST(powf(x, x), __powf(x, x)));
  return verdict();
}
