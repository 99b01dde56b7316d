// Every generator gives rocRAND's sequence in every distribution, on the host and on the device.
#include <rocrand/rocrand.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "check.h"

#define RAND_OK(call) EXPECT((call) == ROCRAND_STATUS_SUCCESS)

namespace {

// Odd, and enough to come round to the first of the interleaved engines again.
constexpr size_t kCount = 140'001;

struct Values {
  std::vector<double> exact, rounded, halves;
};

Values drawAll(rocrand_rng_type type, bool isOnDevice) {
  rocrand_generator generator;
  RAND_OK((isOnDevice ? rocrand_create_generator : rocrand_create_generator_host_blocking)(
      &generator, type));
  RAND_OK(rocrand_set_seed(generator, 0x123456789abcdef));
  RAND_OK(rocrand_set_offset(generator, 1'000'003));

  const auto draw = [&]<class T, class... Parameters>(
                        std::vector<double>& all,
                        rocrand_status (*generate)(rocrand_generator, T*, size_t, Parameters...),
                        std::type_identity_t<Parameters>... arguments) {
    const T guard(77.f);
    std::vector<T> values(kCount + 1, guard);
    T* output = isOnDevice ? upload(values) : values.data();
    RAND_OK(generate(generator, output, kCount, arguments...));
    if (isOnDevice) {
      values = download(output, values.size());
      OK(hipFree(output));
    }
    EXPECT(values.back() == guard);
    for (size_t i = 0; i < kCount; ++i) all.push_back(double(values[i]));
  };
  Values values;
  draw(values.exact, rocrand_generate);
  draw(values.rounded, rocrand_generate_normal, 1, 2);
  draw(values.rounded, rocrand_generate_normal_double, 1, 2);
  draw(values.rounded, rocrand_generate_log_normal, 1, 0.5f);
  draw(values.rounded, rocrand_generate_log_normal_double, 1, 0.5);
  draw(values.halves, rocrand_generate_normal_half, 1.f, 2.f);
  draw(values.halves, rocrand_generate_log_normal_half, 1.f, 0.5f);
  draw(values.exact, rocrand_generate_char);
  draw(values.exact, rocrand_generate_short);
  draw(values.exact, rocrand_generate_uniform);
  draw(values.exact, rocrand_generate_uniform_double);
  draw(values.exact, rocrand_generate_uniform_half);
  for (const double lambda : {0.3, 77.5, 4000.0, 1e5})
    draw(values.exact, rocrand_generate_poisson, lambda);
  RAND_OK(rocrand_destroy_generator(generator));
  return values;
}

uint64_t hashOf(const std::vector<double>& values) {
  uint64_t hash = 0;
  for (const double value : values)
    hash = (std::rotl(hash, 5) ^ std::bit_cast<uint64_t>(value)) * 0x100000001b3;
  return hash;
}

// With alternating signs, so that a change of order shows too.
double sumOf(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum = value - sum;
  return sum;
}

bool areClose(const std::vector<double>& a, const std::vector<double>& b, double tolerance) {
  return std::ranges::equal(a, b, [&](double x, double y) {
    return std::abs(x - y) <= tolerance * std::max(1.0, std::abs(x));
  });
}

}  // namespace

int main() {
  // What AMD's librocrand 6.4.3 gives for drawAll on the host.
  const struct {
    rocrand_rng_type type;
    uint64_t exactHash;
    double roundedSum, halvesSum;
  } kReferences[] = {
      {ROCRAND_RNG_PSEUDO_XORWOW, 0xbc6b2cbfd12e6f2b, 954.5769, 715.11},
      {ROCRAND_RNG_PSEUDO_MRG32K3A, 0xaede68d16b9fa162, 383.7234, -1917.05},
      {ROCRAND_RNG_PSEUDO_MRG31K3P, 0x263821d62f9ff16c, 776.2840, -256.54},
      {ROCRAND_RNG_PSEUDO_PHILOX4_32_10, 0xbb10ac1a1edc25f6, -3337.6685, -1485.53},
  };
  requireDoubles();
  for (const auto& reference : kReferences) {
    const Values host = drawAll(reference.type, false);
    EXPECT(hashOf(host.exact) == reference.exactHash);
    EXPECT(std::abs(sumOf(host.rounded) - reference.roundedSum) < 0.01);
    EXPECT(std::abs(sumOf(host.halves) - reference.halvesSum) < 0.5);

    const Values device = drawAll(reference.type, true);
    EXPECT(device.exact == host.exact);
    EXPECT(areClose(device.rounded, host.rounded, 1e-3));
    EXPECT(areClose(device.halves, host.halves, 4e-3));
  }
  return pass();
}
