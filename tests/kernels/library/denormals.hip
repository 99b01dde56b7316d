// Built with -fgpu-flush-denormals-to-zero.
#include "cases.h"

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0f, x) : x; }

int main() {
  // Hardware may flush before or after rounding, so no result here rounds up to the least normal.
  const float least = std::numeric_limits<float>::min();
  const auto inputs =
      sweep<float>({0, least / 4, -least / 2, least, -1.5f * least, 0x1p-70f, -0.5f, 3, 0x1p100f},
                   0, [](size_t) { return 0.0f; });
  compare(inputs, SAME(x, x), SAME(x + y, flushed(flushed(x) + flushed(y))),
          SAME(x * z, flushed(flushed(x) * flushed(z))),
          SAME(x / y, flushed(flushed(x) / flushed(y))),
          SAME(fmaf(x, y, z), flushed(fmaf(flushed(x), flushed(y), flushed(z)))),
          SAME(x < y, flushed(x) < flushed(y)), SAME(x == 0, flushed(x) == 0),
          SAME(ceilf(x), ceilf(flushed(x))), SAME(sqrtf(x), sqrtf(flushed(x))),
          SAME(ldexpf(x, -2), flushed(ldexpf(flushed(x), -2))),
          SAME(logf(fabsf(x)) == -INFINITY, flushed(x) == 0),
          SAME(__log2f(fabsf(x)) == -INFINITY, flushed(x) == 0), SAME(expf(-95 - fabsf(x)), 0.0f));
  if (hasDoubles()) {
    compare(inputs, SAME(double(x), double(flushed(x))),
            SAME(float(x * 0.1), flushed(float(flushed(x) * 0.1))),
            SAME(x * 0x1p-1060, flushed(x) * 0x1p-1060));
  }
  return verdict();
}
