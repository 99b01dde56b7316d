// On a CPU device, the libraries other than BLAS against the host's usual code on the same cores.
// An argument picks one group: primitives, spmv, rand or fft.
#include <fftw3.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>
#include <omp.h>

#include <parallel/algorithm>
#include <parallel/numeric>
#include <random>

#include "primitives.h"

using namespace bench;

namespace {

constexpr int kLongest = 1 << 22;

template <class T>
T* randomArray(size_t length) {
  T* array = sharedArray<T>(length);
  std::generate_n(array, length, std::mt19937());
  return array;
}

// The baselines are libstdc++'s parallel mode.
void primitives() {
  unsigned *in = randomArray<unsigned>(kLongest), *out = sharedArray<unsigned>(kLongest);
  for (const int n : {1 << 16, kLongest}) {
    sideBySide("reduce", {n}, deviceSum(in, out, n),
               [&] { *out = __gnu_parallel::accumulate(in, in + n, 0u); });
    sideBySide("scan", {n}, deviceScan(in, out, n),
               [&] { __gnu_parallel::partial_sum(in, in + n, out); });
  }
  // rocPRIM changes from a merge sort to a radix sort between the last two.
  for (const int n : {1 << 16, 1 << 20, (1 << 20) + 1}) {
    sideBySide("sort", {n}, deviceSort(in, out, n),
               [&] { __gnu_parallel::sort(out, std::copy_n(in, n, out)); });
  }
}

// Each row has so many entries, at random places in a band.
void spmv(hipsparseHandle_t handle, int rows, int each) {
  constexpr int kBand = 4096;
  const int entries = rows * each;
  int *starts = sharedArray<int>(rows + 1), *columns = sharedArray<int>(entries);
  float *values = randomArray<float>(entries), *x = randomArray<float>(rows + kBand);
  float* y = sharedArray<float>(rows);
  std::mt19937 engine;
  for (int row = 0; row <= rows; ++row) starts[row] = row * each;
  for (int i = 0; i < entries; ++i) columns[i] = i / each + engine() % kBand;

  hipsparseSpMatDescr_t a;
  hipsparseDnVecDescr_t xs, ys;
  check(hipsparseCreateCsr(&a, rows, rows + kBand, entries, starts, columns, values,
                           HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO,
                           HIP_R_32F));
  check(hipsparseCreateDnVec(&xs, rows + kBand, x, HIP_R_32F));
  check(hipsparseCreateDnVec(&ys, rows, y, HIP_R_32F));
  const auto call = [&](auto function, auto* last) {
    const float one = 1, zero = 0;
    check(function(handle, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, a, xs, &zero, ys, HIP_R_32F,
                   HIPSPARSE_SPMV_ALG_DEFAULT, last));
  };
  size_t bytes = 0;
  call(hipsparseSpMV_bufferSize, &bytes);
  char* buffer = sharedArray<char>(bytes + 1);
  const auto loop = [&] {
#pragma omp parallel for
    for (int row = 0; row < rows; ++row) {
      float sum = 0;
      for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * x[columns[i]];
      y[row] = sum;
    }
  };
  sideBySide("spmv", {rows, each}, [&] { call(hipsparseSpMV, buffer); }, loop);
}

void sparseProducts() {
  hipsparseHandle_t handle;
  check(hipsparseCreate(&handle));
  for (const int each : {4, 32, 1024}) spmv(handle, kLongest / each, each);
  spmv(handle, 4096, 16);
}

// The baseline is a std::mt19937 on each core.
void randomNumbers() {
  float* out = sharedArray<float>(kLongest);
  for (const auto [name, type] : {std::pair{"xorwow", HIPRAND_RNG_PSEUDO_XORWOW},
                                  {"philox", HIPRAND_RNG_PSEUDO_PHILOX4_32_10},
                                  {"mtgp32", HIPRAND_RNG_PSEUDO_MTGP32},
                                  {"mt19937", HIPRAND_RNG_PSEUDO_MT19937},
                                  {"sobol32", HIPRAND_RNG_QUASI_SOBOL32}}) {
    hiprandGenerator_t generator;
    check(hiprandCreateGenerator(&generator, type));
    for (const int n : {1 << 16, kLongest}) {
      const auto loop = [&] {
#pragma omp parallel
        {
          thread_local std::mt19937 engine(omp_get_thread_num());
#pragma omp for
          for (int i = 0; i < n; ++i) out[i] = float(uint32_t(engine())) * 0x1p-32f;
        }
      };
      sideBySide(name, {n}, [&] { check(hiprandGenerateUniform(generator, out, n)); }, loop);
    }
    check(hiprandDestroyGenerator(generator));
  }
}

// Complex, out of place, in single precision.
void transform(std::vector<int> sizes, int batch) {
  const int length = std::accumulate(sizes.begin(), sizes.end(), 1, std::multiplies());
  const int rank = sizes.size();
  static auto *in = sharedArray<hipfftComplex>(kLongest),
              *out = sharedArray<hipfftComplex>(kLongest);
  const fftwf_plan theirs = fftwf_plan_many_dft(
      rank, sizes.data(), batch, reinterpret_cast<fftwf_complex*>(in), nullptr, 1, length,
      reinterpret_cast<fftwf_complex*>(out), nullptr, 1, length, FFTW_FORWARD, FFTW_MEASURE);
  std::fill_n(in, length * batch, hipfftComplex(1, 2));
  hipfftHandle ours;
  check(hipfftPlanMany(&ours, rank, sizes.data(), nullptr, 1, length, nullptr, 1, length,
                       HIPFFT_C2C, batch));
  sideBySide(
      "fft, " + std::to_string(batch) + " of", sizes,
      [&] { check(hipfftExecC2C(ours, in, out, HIPFFT_FORWARD)); }, [&] { fftwf_execute(theirs); });
  check(hipfftDestroy(ours));
  fftwf_destroy_plan(theirs);
}

void transforms() {
  fftwf_init_threads();
  fftwf_plan_with_nthreads(omp_get_max_threads());
  fftwf_set_timelimit(3);
  transform({1024}, 1);
  transform({1024}, 1024);
  transform({64}, 16384);
  transform({1 << 20}, 1);
  transform({1024, 1024}, 1);
}

}  // namespace

int main(int argc, char** argv) {
  kmp_set_blocktime(1);  // or OpenMP's idle threads would spin through the other side's rounds
  for (const auto [name, group] : {std::pair{"primitives", &primitives},
                                   {"spmv", sparseProducts},
                                   {"rand", randomNumbers},
                                   {"fft", transforms}}) {
    if (argc == 1 || argv[1] == std::string(name)) group();
  }
}
