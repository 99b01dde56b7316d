// SpMV, random numbers and FFTs against cuSPARSE, cuRAND and cuFFT.
#include <cufftXt.h>
#include <curand.h>

#include <numeric>
#include <random>

#include "measure.h"

// cucc does not offer cuSPARSE's names.
#if __has_include(<hipsparse/hipsparse.h>)
#include <hipsparse/hipsparse.h>
#define sparse(name) hipsparse##name
#define SPARSE(name) HIPSPARSE_##name
#else
#include <cusparse.h>
#define sparse(name) cusparse##name
#define SPARSE(name) CUSPARSE_##name
#endif

using namespace bench;

namespace {

int longest() { return isSmall ? 1 << 21 : 1 << 25; }

// The entries of a row are at random places in a band.
void spmv(const char* name, int rows, const std::function<int(int)>& lengthOf) {
  constexpr int kBand = 4096;
  std::vector<int> rowStarts{0}, places;
  std::minstd_rand engine;
  for (int row = 0; row < rows; ++row) {
    const int length = lengthOf(row), gap = std::max(kBand / length, 1);
    for (int i = 0; i < length; ++i) places.push_back(row + i * gap + engine() % gap);
    rowStarts.push_back(places.size());
  }
  const int entries = places.size(), width = *std::max_element(places.begin(), places.end()) + 1;
  const Array<int> starts(rowStarts), columns(places);
  const Array<float> values(entries), x(width), y(rows);

  sparse(Handle_t) handle;
  sparse(SpMatDescr_t) a;
  sparse(DnVecDescr_t) xs, ys;
  check(sparse(Create)(&handle));
  check(sparse(CreateCsr)(&a, rows, width, entries, starts.data, columns.data, values.data,
                          SPARSE(INDEX_32I), SPARSE(INDEX_32I), SPARSE(INDEX_BASE_ZERO),
                          CUDA_R_32F));
  check(sparse(CreateDnVec)(&xs, width, x.data, CUDA_R_32F));
  check(sparse(CreateDnVec)(&ys, rows, y.data, CUDA_R_32F));
  const auto call = [&](auto function, auto* last) {
    const float one = 1, zero = 0;
    return function(handle, SPARSE(OPERATION_NON_TRANSPOSE), &one, a, xs, &zero, ys, CUDA_R_32F,
                    SPARSE(SPMV_ALG_DEFAULT), last);
  };
  size_t bytes = 0;
  check(call(sparse(SpMV_bufferSize), &bytes));
  const Array<char> buffer(bytes + 1);
  measure(name, {rows, entries / rows}, 8.0 * entries, "GB/s",
          [&] { return call(sparse(SpMV), buffer.data); });
  check(sparse(Destroy)(handle));
}

void sparseProducts() {
  spmv("spmv", 4096, [](int) { return 16; });
  for (const int each : {4, 32, 1024}) spmv("spmv", longest() / each, [=](int) { return each; });
  spmv("spmv_skewed", longest() / 16, [](int row) { return row % 4096 ? 8 : 32768; });
}

void randomNumbers() {
  const Array<float> out(longest());
  for (const auto& kind : {std::pair{"xorwow", CURAND_RNG_PSEUDO_XORWOW},
                           {"philox", CURAND_RNG_PSEUDO_PHILOX4_32_10},
                           {"mrg32k3a", CURAND_RNG_PSEUDO_MRG32K3A},
                           {"mtgp32", CURAND_RNG_PSEUDO_MTGP32},
                           {"mt19937", CURAND_RNG_PSEUDO_MT19937},
                           {"sobol32", CURAND_RNG_QUASI_SOBOL32}}) {
    const std::string name = kind.first;
    curandGenerator_t generator;
    check(curandCreateGenerator(&generator, kind.second));
    for (const int n : {1 << 16, longest()}) {
      measure(name + "_uniform", {n}, 4.0 * n, "GB/s",
              [&] { return curandGenerateUniform(generator, out.data, n); });
    }
    measure(name + "_normal", {longest()}, 4.0 * longest(), "GB/s",
            [&] { return curandGenerateNormal(generator, out.data, longest(), 0, 1); });
    check(curandDestroyGenerator(generator));
  }
}

// Out of place, and forwards.
void transform(const char* name, cufftType type, std::vector<int> sizes, int batch) {
  const int length = std::accumulate(sizes.begin(), sizes.end(), 1, std::multiplies());
  const int floats = length * batch * (type == CUFFT_Z2Z ? 4 : 2);
  const Array<float> in(floats), out(floats);
  cufftHandle plan;
  check(
      cufftPlanMany(&plan, sizes.size(), sizes.data(), nullptr, 1, 0, nullptr, 1, 0, type, batch));
  sizes.insert(sizes.begin(), batch);
  measure(name, sizes, length * batch, "Gpoints/s",
          [&] { return cufftXtExec(plan, in.data, out.data, CUFFT_FORWARD); });
  check(cufftDestroy(plan));
}

void transforms() {
  const int total = longest() / 2;
  transform("c2c", CUFFT_C2C, {1024}, 1);
  for (const int n : {64, 1000, 4096, 1 << 20}) transform("c2c", CUFFT_C2C, {n}, total / n);
  transform("c2c", CUFFT_C2C, {1024, 1024}, total >> 20);
  transform("c2c", CUFFT_C2C, {128, 128, 64}, total >> 20);
  transform("r2c", CUFFT_R2C, {1024}, total >> 10);
  transform("z2z", CUFFT_Z2Z, {1024}, total >> 10);
}

}  // namespace

int main(int argc, char** argv) {
  runGroups(argc, argv, {{"spmv", sparseProducts}, {"rand", randomNumbers}, {"fft", transforms}});
}
