// The math functions that CHIP's library computes itself.
#include "accuracy.h"

const Exact kRootPi = sqrtl(M_PIl);

Exact exactErfcx(Exact x) {
  if (x > 100) {
    const Exact t = 0.5L / x / x;
    return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) / x / kRootPi;
  }
  return x < -100 ? INFINITY : expl(x * x) * erfcl(x) * (1 + fmal(x, x, -(x * x)));
}

Exact exactNormcdf(Exact x) {
  if (x > 0 || x < -50) return erfcl(-x * M_SQRT1_2l) / 2;
  return exactErfcx(-x * M_SQRT1_2l) * expl(-x * x / 2) * (1 - fmal(x, x, -(x * x)) / 2) / 2;
}

// Newton's method, from a start on the side where it cannot overshoot.
Exact exactErfcinv(Exact y);
Exact exactErfinv(Exact y) {
  if (!(fabsl(y) <= 0.5)) return copysignl(exactErfcinv(1 - fabsl(y)), y);
  Exact x = y * kRootPi / 2;
  for (int i = 0; i < 5 && y != 0; ++i) x += (y - erfl(x)) * kRootPi / 2 * expl(x * x);
  return x;
}
Exact exactErfcinv(Exact y) {
  if (!(y > 0 && y < 2)) return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
  if (y >= 0.5) return exactErfinv(1 - y);
  Exact x = sqrtl(-logl(y));
  for (int i = 0; i < 6; ++i) x += logl(erfcl(x) / y) * kRootPi / 2 * exactErfcx(x);
  return x;
}

Exact exactModifiedBessel(int order, Exact x) {
  if (!(fabsl(x) < 800)) return (order == 0 ? fabsl(x) : x) * INFINITY;
  Exact term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22L; ++k)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

constexpr Exact kAnyZero = 1e-999L;  // a scale that only lets a zero have either sign

// Where a Bessel function oscillates, its error is measured against the size of its swing.
Exact swing(int order, Exact x) {
  return fabsl(x) > abs(order) * 0.9L + 0.5L ? sqrtl(2 / M_PIl / fabsl(x)) + kAnyZero : kAnyZero;
}

template <class T>
__host__ __device__ int orderFrom(T x) {
  return x > -33 && x < 33 ? int(x) : 2;
}

Exact length(Exact x, Exact y, Exact z = 0, Exact w = 0) {
  return hypotl(hypotl(x, y), hypotl(z, w));
}

// A function that has no overloads, in the precision of x.
#define EITHER(name) \
  pick(x, [](auto... a) { return name##f(a...); }, [](auto... a) { return name(a...); })
template <class T, class Float, class Double>
__host__ __device__ auto pick(T, Float, Double) {
  return std::conditional_t<sizeof(T) == 4, Float, Double>();
}

template <class T, class Norm>
__device__ T ofArray(Norm norm, T x, T y, T z) {
  const T elements[] = {x, y, z, y, x};
  return norm(z > 0 ? 5 : 2, elements);
}
Exact arrayLength(Exact x, Exact y, Exact z) {
  return z > 0 ? length(length(x, y, z), y, x) : length(x, y);
}

template <class T>
void test(size_t count) {
  measure(realSweep<T>(count), WITHIN(1, rcbrt(x), 1 / cbrtl(x)),
          WITHIN(2, EITHER(rhypot)(x, y), 1 / length(x, y)),
          WITHIN(1, EITHER(norm3d)(x, y, z), length(x, y, z)),
          WITHIN(2, EITHER(rnorm3d)(x, y, z), 1 / length(x, y, z)),
          WITHIN(1, EITHER(norm4d)(x, y, z, y), length(x, y, z, y)),
          WITHIN(2, EITHER(rnorm4d)(x, y, z, y), 1 / length(x, y, z, y)),
          WITHIN(1, ofArray(EITHER(norm), x, y, z), arrayLength(x, y, z)),
          WITHIN(2, ofArray(EITHER(rnorm), x, y, z), 1 / arrayLength(x, y, z)),
          WITHIN(8, erfcx(x), exactErfcx(x)), WITHIN(6, erfinv(x), exactErfinv(x)),
          WITHIN(6, erfcinv(x), exactErfcinv(x)), WITHIN(6, normcdf(x), exactNormcdf(x)),
          WITHIN(8, normcdfinv(x), 0 - M_SQRT2l * exactErfcinv(2 * x)),
          WITHIN(8, cyl_bessel_i0(x), exactModifiedBessel(0, x)),
          WITHIN(8, cyl_bessel_i1(x), exactModifiedBessel(1, x)),
          WITHIN(9, j0(x), j0l(x), swing(0, x)), WITHIN(9, j1(x), j1l(x), swing(1, x)),
          WITHIN(12, y0(x), y0l(x), swing(0, x)), WITHIN(12, y1(x), y1l(x), swing(1, x)),
          WITHIN(32, jn(orderFrom(y), x), jnl(orderFrom(y), x), swing(orderFrom(y), x)),
          WITHIN(32, yn(orderFrom(y), x), ynl(orderFrom(y), x), swing(orderFrom(y), x)));
}

int main(int argc, char** argv) {
  test<float>(sampleCount(argc, argv));
  if (hasDoubles()) test<double>(sampleCount(argc, argv));
  return verdict();
}
