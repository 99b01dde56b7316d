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
  const bool isTwister = type == ROCRAND_RNG_PSEUDO_MTGP32 || type == ROCRAND_RNG_PSEUDO_MT19937;
  EXPECT(rocrand_set_offset(generator, 1'000'003) ==
         (isTwister ? ROCRAND_STATUS_TYPE_ERROR : ROCRAND_STATUS_SUCCESS));
  if (type >= ROCRAND_RNG_QUASI_DEFAULT)
    RAND_OK(rocrand_set_quasi_random_generator_dimensions(generator, 3));
  // Where a draw of MT19937 does not fit whole, rocRAND's host and device take different values.
  size_t count = type == ROCRAND_RNG_PSEUDO_MT19937 ? kCount + 3 : kCount;

  const auto draw = [&]<class T, class... Parameters>(
                        std::vector<double>& all,
                        rocrand_status (*generate)(rocrand_generator, T*, size_t, Parameters...),
                        std::type_identity_t<Parameters>... arguments) {
    const T guard(77.f);
    std::vector<T> values(count + 1, guard);
    T* output = isOnDevice ? upload(values) : values.data();
    RAND_OK(generate(generator, output, count, arguments...));
    if (isOnDevice) {
      values = download(output, values.size());
      OK(hipFree(output));
    }
    EXPECT(values.back() == guard);
    for (size_t i = 0; i < count; ++i) {
      all.push_back(double(values[i]));
      if constexpr (std::is_same_v<T, unsigned long long>) all.push_back(unsigned(values[i]));
    }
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
  if (type >= ROCRAND_RNG_QUASI_SOBOL64) draw(values.exact, rocrand_generate_long_long);
  if (type == ROCRAND_RNG_PSEUDO_MT19937) {
    count = 2'600'000;  // past the end of the state, with draws of one word and then of two
    draw(values.exact, rocrand_generate);
    draw(values.exact, rocrand_generate_uniform_double);
  }
  RAND_OK(rocrand_destroy_generator(generator));
  return values;
}

// So many that threads take several turns, and MT19937 twists several times in one kernel. The
// second call goes on from the states that the first has left.
std::vector<unsigned> drawMany(rocrand_rng_type type, bool isOnDevice) {
  constexpr size_t kFirst = 11'000'003, kSecond = 1000;
  rocrand_generator generator;
  RAND_OK((isOnDevice ? rocrand_create_generator : rocrand_create_generator_host_blocking)(
      &generator, type));
  std::vector<unsigned> values(kFirst + kSecond);
  unsigned* output = isOnDevice ? upload(values) : values.data();
  RAND_OK(rocrand_generate(generator, output, kFirst));
  RAND_OK(rocrand_generate(generator, output + kFirst, kSecond));
  if (isOnDevice) values = download(output, values.size());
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
      {ROCRAND_RNG_PSEUDO_MTGP32, 0x2b7efa070b7e4584, 381.3800, 841.65},
      {ROCRAND_RNG_PSEUDO_MT19937, 0x74b0f56bd702afc4, -563.4720, -295.55},
      {ROCRAND_RNG_QUASI_SOBOL32, 0xb8faf20856df149b, -258979.7599, -129487.70},
      {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32, 0x8ec48713dfb73ecc, -6258.6311, 12936.80},
      {ROCRAND_RNG_QUASI_SOBOL64, 0xa405e3d2b21d8cf6, -258979.7594, -129487.70},
      {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64, 0xfdb94988c335cea3, -258941.6282, -129473.21},
  };
  requireDoubles();
  const unsigned* vectors;
  const bool hasTables =
      rocrand_get_direction_vectors32(&vectors, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6) ==
      ROCRAND_STATUS_SUCCESS;
  for (const auto& reference : kReferences) {
    if (reference.type >= ROCRAND_RNG_PSEUDO_MT19937 && !hasTables) continue;
    const Values host = drawAll(reference.type, false);
    EXPECT(hashOf(host.exact) == reference.exactHash);
    EXPECT(std::abs(sumOf(host.rounded) - reference.roundedSum) < 0.01);
    EXPECT(std::abs(sumOf(host.halves) - reference.halvesSum) < 0.5);

    const Values device = drawAll(reference.type, true);
    EXPECT(device.exact == host.exact);
    // Upstream's inverse error function loses half of its digits near zero.
    const bool isQuasi = reference.type >= ROCRAND_RNG_QUASI_DEFAULT;
    EXPECT(areClose(device.rounded, host.rounded, isQuasi ? 4e-3 : 1e-3));
    EXPECT(areClose(device.halves, host.halves, 4e-3));
  }
  for (const auto type :
       {ROCRAND_RNG_PSEUDO_PHILOX4_32_10, ROCRAND_RNG_PSEUDO_MT19937, ROCRAND_RNG_QUASI_SOBOL32}) {
    if (hasTables || type < ROCRAND_RNG_PSEUDO_MT19937)
      EXPECT(drawMany(type, true) == drawMany(type, false));
  }
  if (hasTables) return pass();
  std::puts("Skipping MT19937 and Sobol's generators: this build lacks rocRAND's tables");
  return 4;
}
