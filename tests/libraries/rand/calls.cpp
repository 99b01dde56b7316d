// hipRAND's calls: their order in streams and graphs, threads, tables, and bad arguments.
#include <hiprand/hiprand.h>
#include <rocrand/rocrand_discrete.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "check.h"

#define RAND_OK(call) EXPECT((call) == HIPRAND_STATUS_SUCCESS)

namespace {

constexpr size_t kCount = 1001;
using Words = std::vector<unsigned>;

hiprandGenerator_t philox(decltype(hiprandCreateGenerator) create = hiprandCreateGenerator) {
  hiprandGenerator_t generator;
  RAND_OK(create(&generator, HIPRAND_RNG_PSEUDO_PHILOX4_32_10));
  return generator;
}

Words firstWords(size_t count) {
  Words words(count);
  rocrand_state_philox4x32_10 engine(0, 0, 0);
  for (unsigned& word : words) word = engine();
  return words;
}

void checkBadArguments() {
  hiprandGenerator_t generator = philox(), other = nullptr;
  unsigned* out = upload(Words(kCount));
  EXPECT(hiprandCreateGenerator(nullptr, HIPRAND_RNG_PSEUDO_XORWOW) == HIPRAND_STATUS_OUT_OF_RANGE);
  EXPECT(hiprandCreateGenerator(&other, HIPRAND_RNG_TEST) == HIPRAND_STATUS_NOT_IMPLEMENTED);
  EXPECT(rocrand_create_generator(&other, ROCRAND_RNG_PSEUDO_LFSR113) == ROCRAND_STATUS_TYPE_ERROR);
  EXPECT(hiprandGenerate(other, out, kCount) == HIPRAND_STATUS_NOT_INITIALIZED);
  EXPECT(hiprandGenerate(generator, nullptr, kCount) == HIPRAND_STATUS_OUT_OF_RANGE);
  for (const double lambda : {0.0, -1.0, double(NAN), 1e300})
    EXPECT(hiprandGeneratePoisson(generator, out, kCount, lambda) == HIPRAND_STATUS_OUT_OF_RANGE);
  EXPECT(hiprandSetGeneratorOrdering(generator, HIPRAND_ORDERING_QUASI_DEFAULT) ==
         HIPRAND_STATUS_OUT_OF_RANGE);
  EXPECT(hiprandSetQuasiRandomGeneratorDimensions(generator, 2) == HIPRAND_STATUS_TYPE_ERROR);
  EXPECT(hiprandGenerateLongLong(generator, reinterpret_cast<unsigned long long*>(out), 2) ==
         HIPRAND_STATUS_TYPE_ERROR);
  RAND_OK(hiprandGenerate(generator, nullptr, 0));
  EXPECT(download(out, kCount) == Words(kCount));

  // None of that has moved the sequence on, and a new seed starts it again.
  for (int round = 0; round < 2; ++round) {
    RAND_OK(hiprandGenerate(generator, out, kCount));
    EXPECT(download(out, kCount) == firstWords(kCount));
    RAND_OK(hiprandSetPseudoRandomGeneratorSeed(generator, 0));
  }
  RAND_OK(hiprandDestroyGenerator(generator));
}

// The first points of Sobol's sequence are known from its definition.
void checkQuasiRandom() {
  hiprandGenerator_t generator;
  const hiprandStatus_t status = hiprandCreateGenerator(&generator, HIPRAND_RNG_QUASI_DEFAULT);
  if (status == HIPRAND_STATUS_NOT_IMPLEMENTED)
    return void(std::puts("Skipping Sobol's generator: this build lacks rocRAND's tables"));
  RAND_OK(status);
  unsigned* out = upload(Words(8));
  RAND_OK(hiprandSetQuasiRandomGeneratorDimensions(generator, 2));
  for (const unsigned dimensions : {0, 20001})
    EXPECT(hiprandSetQuasiRandomGeneratorDimensions(generator, dimensions) ==
           HIPRAND_STATUS_OUT_OF_RANGE);
  EXPECT(hiprandSetGeneratorOrdering(generator, HIPRAND_ORDERING_PSEUDO_BEST) ==
         HIPRAND_STATUS_OUT_OF_RANGE);
  RAND_OK(hiprandSetGeneratorOrdering(generator, HIPRAND_ORDERING_QUASI_DEFAULT));
  EXPECT(hiprandGenerate(generator, out, 7) == HIPRAND_STATUS_LENGTH_NOT_MULTIPLE);
  RAND_OK(hiprandGenerate(generator, out, 8));
  constexpr unsigned kQuarter = 1u << 30;
  EXPECT(download(out, 8) ==
         (Words{0, 2 * kQuarter, 3 * kQuarter, kQuarter, 0, 2 * kQuarter, kQuarter, 3 * kQuarter}));
  RAND_OK(hiprandDestroyGenerator(generator));

  hiprandDirectionVectors64_t* vectors;
  EXPECT(hiprandGetDirectionVectors64(&vectors, HIPRAND_DIRECTION_VECTORS_32_JOEKUO6) ==
         HIPRAND_STATUS_OUT_OF_RANGE);
  RAND_OK(hiprandGetDirectionVectors64(&vectors, HIPRAND_DIRECTION_VECTORS_64_JOEKUO6));
  EXPECT(vectors[0][63] == 1 && vectors[1][1] == 3ull << 62);
}

void checkThreads() {
  constexpr size_t kThreads = 4, kCalls = 8;
  hiprandGenerator_t generator = philox();
  Words expected = firstWords(kThreads * kCalls * kCount);
  unsigned* out = upload(Words(expected.size()));
  std::vector<std::jthread> threads;
  for (size_t thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([=] {
      for (size_t call = 0; call < kCalls; ++call)
        RAND_OK(hiprandGenerate(generator, out + (thread * kCalls + call) * kCount, kCount));
    });
  }
  threads.clear();
  Words got = download(out, expected.size());
  std::ranges::sort(got);
  std::ranges::sort(expected);
  EXPECT(got == expected);
  RAND_OK(hiprandDestroyGenerator(generator));
}

// Each call has a table of its own, which must reach the device in turn.
void drawPoissons(hiprandGenerator_t generator, unsigned* out) {
  for (int i = 0; i < 3; ++i)
    RAND_OK(hiprandGeneratePoisson(generator, out + i * kCount, kCount, 1 + 500 * i));
}

void checkStreamAndGraph() {
  Words expected(3 * kCount);
  hiprandGenerator_t host = philox(hiprandCreateGeneratorHost), generator = philox();
  drawPoissons(host, expected.data());
  unsigned* out = upload(Words(expected.size()));
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  RAND_OK(hiprandSetStream(generator, stream));
  RAND_OK(hiprandGenerateSeeds(generator));

  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  drawPoissons(generator, out);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  RAND_OK(hiprandSetGeneratorOffset(generator, 0));

  for (const bool isGraph : {false, true}) {
    const auto delay = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); };
    OK(hipLaunchHostFunc(stream, delay, nullptr));
    OK(hipMemsetAsync(out, 0, expected.size() * sizeof *out, stream));
    isGraph ? void(hipGraphLaunch(executable, stream)) : drawPoissons(generator, out);
    OK(hipStreamSynchronize(stream));
    EXPECT(download(out, expected.size()) == expected);
  }
  RAND_OK(hiprandDestroyGenerator(generator));
  RAND_OK(hiprandDestroyGenerator(host));
}

// The chance of each value, by both of the tables that kernels draw from.
void checkDiscreteDistribution() {
  const double weights[] = {1, 0, 5, 2}, negative[] = {2, -1};
  rocrand_discrete_distribution device;
  EXPECT(rocrand_create_discrete_distribution(negative, 2, 0, &device) ==
         ROCRAND_STATUS_OUT_OF_RANGE);
  EXPECT(rocrand_create_discrete_distribution(weights, 4, 10, &device) == ROCRAND_STATUS_SUCCESS);
  const auto header = download(device, 1)[0];
  EXPECT(header.size == 4 && header.offset == 10);
  EXPECT(download(header.cdf, 4) == std::vector({0.125, 0.125, 0.75, 1.0}));
  const auto stays = download(header.probability, 4);
  const auto aliases = download(header.alias, 4);
  double shares[4] = {};
  for (int i = 0; i < 4; ++i) {
    shares[i] += 2 * stays[i];
    shares[aliases[i]] += 2 * (1 - stays[i]);
  }
  EXPECT(std::ranges::equal(shares, weights));
  RAND_OK(hiprandDestroyDistribution(device));
}

}  // namespace

int main() {
  checkBadArguments();
  checkQuasiRandom();
  checkThreads();
  checkDiscreteDistribution();
  if (hasDoubles()) checkStreamAndGraph();
  return pass();
}
