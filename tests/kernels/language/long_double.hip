// long double is computed as double, and lies in memory as it does on the host.
#include <cmath>
#include <complex>
#include <cstring>
#include <limits>

#include "check.h"

using Wide = long double;
using Limits = std::numeric_limits<double>;

struct Record {
  char tag;
  Wide value;
  int count;
};

__host__ __device__ constexpr float operator""_real(Wide x) { return float(x); }
__device__ float asFloat(Wide x) { return float(x / 4); }

// These two run on a device without fp64.
__global__ void literals(float* out, float x) {
  *out = x * 0.5_real + 0.25_real + asFloat(3.0L) + float(M_PIl / M_PIl);
}
__global__ void copies(Wide* out, const Record* in) { out[threadIdx.x] = in[threadIdx.x].value; }

__global__ void rounds(Wide* out, const Record* in) {
  const volatile double narrow = double(in[threadIdx.x].value);
  out[threadIdx.x] = narrow;
}

__device__ Wide table[] = {1.5L, -2.25L};
__constant__ Record constant = {'c', 8.0L, 2};
__managed__ Wide managed = 0.125L;

__device__ __attribute__((noinline)) Wide power(Wide x, int n) {
  return n == 0 ? 1 : 0.5L * x * power(x, n - 1) + 1;
}

__device__ __attribute__((noinline)) Wide doubled(Wide x) { return x + x; }

__global__ void computes(Wide* out, Wide x, Record record, int n) {
  __shared__ Wide shared[2];
  shared[threadIdx.x] = x + threadIdx.x;
  __syncthreads();
  if (threadIdx.x != 0) return;
  Wide sum = 0;
  for (int i = 0; i < n; ++i) sum += i % 2 ? shared[i / 2 % 2] : -0.5L * i;
  *out++ = sum;
  *out++ = record.value * record.count + table[n % 2] + constant.value + managed;
  *out++ = power(x, 3 + n % 2);
  *out++ = std::sqrt(x) + std::fmod(x, 3.0L) + fabsl(-x) + rintl(std::cbrt(doubled(x))) +
           std::fmax(x, 1);
  *out++ = std::round(1000 * std::sin(x)) + std::lround(std::atan2(x, 1.0L)) + floorl(expl(x));
  int exponent = 0;
  Wide whole = 0;
  *out = std::frexp(x, &exponent) + std::modf(x + 0.75L, &whole) + std::ldexp(x, n);
  *out++ += exponent + whole + std::isfinite(x) + std::signbit(-x) + (long long)x + (x > n);
  const std::complex<Wide> z(x, 2);
  *out++ = (z * z * z / z).imag();
  table[0] = x;
  printf("%.2Lf\n", x);
}

std::vector<Record> edgeCases() {
  std::vector<Record> records;
  const Wide tiniest = Limits::denorm_min();
  for (const Wide x :
       {0.0L, 1.0L, M_PIl, 1 + 0x1p-53L, 1 + 0x3p-53L, 1 + 0x1p-53L + 0x1p-63L, 2 - 0x1p-63L,
        tiniest, tiniest / 2, tiniest * 0.75L, tiniest * 1.5L, tiniest / 1024, Wide(Limits::min()),
        Limits::min() / 3.0L, Wide(Limits::max()), 1e400L, 1e-4940L, Wide(INFINITY), Wide(NAN)})
    records.insert(records.end(), {{'+', x, 0}, {'-', -x, 0}});
  return records;
}

bool isSame(Wide a, Wide b) { return std::memcmp(&a, &b, 10) == 0; }

int main() {
  EXPECT(results(1, literals, 1, 1, 3)[0] == 3.5f);
  const std::vector<Record> records = edgeCases();
  const size_t count = records.size();
  const auto copied = results(count, copies, 1, count, upload(records));
  for (size_t i = 0; i < count; ++i) EXPECT(isSame(copied[i], records[i].value));
  if (!hasDoubles()) return pass();

  const auto rounded = results(count, rounds, 1, count, upload(records));
  for (size_t i = 0; i < count; ++i) EXPECT(isSame(rounded[i], double(records[i].value)));
  const std::vector<Wide> expected{8, 19.625L, 15, 13, -757 + 1 + 54, 65.25L + 13, 16};
  EXPECT(results(expected.size(), computes, 1, 2, 4, {'r', 2.5L, 4}, 4) == expected);
  Wide written = 0;
  OK(hipMemcpyFromSymbol(&written, table, sizeof written));
  EXPECT(written == 4);
  return pass();
}
