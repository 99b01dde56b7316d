// Compares transforms with FFTW's. The argument names a group of cases.
#include <fftw3.h>
#include <hipfft/hipfftXt.h>

#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <string>

#include "check.h"

namespace {

struct Side {
  std::vector<int> embedding;  // empty for the basic layout
  int stride = 1;
  int distance = 0;
};

// Each runs forwards and backwards, out of place and in place.
struct Case {
  hipfftType forwardType;
  std::vector<int> sizes;
  int batch = 1;
  Side signal, spectrum;
  double scale = 1;

  bool isReal() const { return forwardType == HIPFFT_R2C || forwardType == HIPFFT_D2Z; }
  bool isDouble() const { return forwardType == HIPFFT_Z2Z || forwardType == HIPFFT_D2Z; }
};

// Values in logical order, and the offset in reals at which each belongs.
struct Data {
  std::vector<double> values;
  std::vector<size_t> offsets;
};

std::vector<size_t> offsetsOf(std::vector<int> sizes, int batch, Side side, int components,
                              bool inPlace) {
  size_t count = 1;
  for (const int size : sizes) count *= size;
  if (side.embedding.empty()) {
    side.embedding = sizes;
    if (components == 1 && inPlace) side.embedding.back() = sizes.back() / 2 * 2 + 2;
    side.distance = count / sizes.back() * side.embedding.back();
  }
  std::vector<size_t> offsets;
  for (size_t i = 0; i < count * batch; ++i) {
    size_t rest = i, offset = 0, step = side.stride;
    for (size_t axis = sizes.size(); axis-- > 0;) {
      offset += rest % sizes[axis] * step;
      rest /= sizes[axis];
      step *= side.embedding[axis];
    }
    for (int part = 0; part < components; ++part)
      offsets.push_back((offset + rest * side.distance) * components + part);
  }
  return offsets;
}

void transformWithFftw(const Case& c, std::vector<double>& signal, std::vector<double>& spectrum) {
  const int rank = c.sizes.size();
  for (int i = 0; i < c.batch; ++i) {
    double* from = &signal[signal.size() / c.batch * i];
    auto* to = reinterpret_cast<fftw_complex*>(&spectrum[spectrum.size() / c.batch * i]);
    fftw_plan plan =
        c.isReal() ? fftw_plan_dft_r2c(rank, c.sizes.data(), from, to, FFTW_ESTIMATE)
                   : fftw_plan_dft(rank, c.sizes.data(), reinterpret_cast<fftw_complex*>(from), to,
                                   FFTW_FORWARD, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
  }
}

constexpr double kUntouched = 12345;

template <class Real>
void expectTransform(hipfftHandle plan, int direction, bool inPlace, const Data& from,
                     const Data& to, double factor, bool keepsInput) {
  const size_t length = std::max(from.offsets.back(), to.offsets.back()) + 64;
  std::vector<Real> initial(length, kUntouched);
  for (size_t i = 0; i < from.values.size(); ++i) initial[from.offsets[i]] = from.values[i];
  Real* input = upload(initial);
  Real* output = inPlace ? input : upload(std::vector<Real>(length, kUntouched));
  EXPECT(hipfftXtExec(plan, input, output, direction) == HIPFFT_SUCCESS);

  std::vector<Real> got = download(output, length);
  double error = 0, norm = 0;
  for (size_t i = 0; i < to.values.size(); ++i) {
    error += std::pow(got[to.offsets[i]] - factor * to.values[i], 2);
    norm += std::pow(factor * to.values[i], 2);
    got[to.offsets[i]] = kUntouched;
  }
  EXPECT(std::sqrt(error / norm) < 30 * std::numeric_limits<Real>::epsilon());
  if (inPlace)
    for (const size_t offset : from.offsets) got[offset] = kUntouched;
  EXPECT(got == std::vector<Real>(length, kUntouched));
  if (!inPlace && keepsInput) EXPECT(download(input, length) == initial);
  OK(hipFree(input));
  if (!inPlace) OK(hipFree(output));
}

// The work area is followed by a guard, which shows a size that is too small.
template <class Real>
void expectDirection(Case c, int direction) {
  const bool isForward = direction == HIPFFT_FORWARD;
  const hipfftType type = isForward || !c.isReal() ? c.forwardType
                          : c.isDouble()           ? HIPFFT_Z2D
                                                   : HIPFFT_C2R;
  Side &from = isForward ? c.signal : c.spectrum, &to = isForward ? c.spectrum : c.signal;
  hipfftHandle plan;
  size_t workBytes;
  EXPECT(hipfftCreate(&plan) == HIPFFT_SUCCESS);
  EXPECT(hipfftSetAutoAllocation(plan, 0) == HIPFFT_SUCCESS);
  EXPECT(hipfftExtPlanScaleFactor(plan, c.scale) == HIPFFT_SUCCESS);
  EXPECT(hipfftMakePlanMany(plan, c.sizes.size(), c.sizes.data(), from.embedding.data(),
                            from.stride, from.distance, to.embedding.data(), to.stride, to.distance,
                            type, c.batch, &workBytes) == HIPFFT_SUCCESS);
  const std::vector<char> guard(4096, 'g');
  char* workArea = upload(std::vector<char>(workBytes + guard.size(), 'g'));
  EXPECT(hipfftSetWorkArea(plan, workArea) == HIPFFT_SUCCESS);

  std::vector<int> spectrumSizes = c.sizes;
  if (c.isReal()) spectrumSizes.back() = c.sizes.back() / 2 + 1;
  double points = 1;
  for (const int size : c.sizes) points *= size;
  std::mt19937 random(1);
  for (const bool inPlace : {false, true}) {
    Data signal{{}, offsetsOf(c.sizes, c.batch, c.signal, c.isReal() ? 1 : 2, inPlace)};
    Data spectrum{{}, offsetsOf(spectrumSizes, c.batch, c.spectrum, 2, inPlace)};
    signal.values.resize(signal.offsets.size());
    spectrum.values.resize(spectrum.offsets.size());
    for (double& value : signal.values) value = std::uniform_real_distribution<>(-1, 1)(random);
    transformWithFftw(c, signal.values, spectrum.values);
    if (isForward)
      expectTransform<Real>(plan, direction, inPlace, signal, spectrum, c.scale, true);
    else
      expectTransform<Real>(plan, direction, inPlace, spectrum, signal, c.scale * points,
                            !c.isReal());
  }
  EXPECT(download(workArea + workBytes, guard.size()) == guard);
  EXPECT(hipfftDestroy(plan) == HIPFFT_SUCCESS);
  OK(hipFree(workArea));
}

const std::map<std::string, std::vector<Case>> kGroups = {
    {"basic",
     {{HIPFFT_C2C, {12}, 5},
      {HIPFFT_D2Z, {3, 10}, 2},
      {HIPFFT_R2C, {9}, 3, {{9}, 2, 21}, {{5}, 3, 1}, 0.25},
      {HIPFFT_C2C, {1}, 3, {{1}, 1, 2}, {{1}, 1, 3}},
      {HIPFFT_R2C, {1, 1}, 4}}},
    {"layouts",
     {{HIPFFT_Z2Z, {3, 4, 5}, 2, {{3, 6, 7}, 1, 130}, {{3, 4, 6}, 1, 75}},
      {HIPFFT_R2C, {2, 3, 7}},
      {HIPFFT_C2C, {10}, 7, {{10}, 9, 1}, {{10}, 7, 1}},
      {HIPFFT_C2C, {4, 3}, 5, {{4, 3}, 5, 1}, {{4, 3}, 5, 1}},
      {HIPFFT_C2C, {6, 1}, 2, {{6, 2}, 1, 13}, {{6, 1}, 1, 6}, -2},
      {HIPFFT_R2C, {6, 1}, 2},
      {HIPFFT_R2C, {8}, 3, {{8}, 1, 11}, {{5}, 1, 5}},
      {HIPFFT_R2C, {2}, 3}}},
    // Rader's and Bluestein's algorithms, and rows that do not fit in shared memory.
    {"lengths",
     {{HIPFFT_C2C, {17}, 3},
      {HIPFFT_D2Z, {107}, 2},
      {HIPFFT_C2C, {16384}, 2, {{16384}, 1, 16400}, {{16384}, 1, 16390}},
      {HIPFFT_R2C, {8192}, 2, {{8192}, 1, 8200}, {{4097}, 1, 4100}},
      {HIPFFT_R2C, {15625}, 2},
      {HIPFFT_R2C, {4283}, 2},
      {HIPFFT_R2C, {2, 10000}, 2, {{2, 10010}, 1, 20040}, {{2, 5005}, 1, 10020}}}},
};

}  // namespace

int main(int argc, char** argv) {
  EXPECT(argc == 2);
  for (const Case& c : kGroups.at(argv[1])) {
    std::printf("type %#x, rank %zu, rows of %d\n", c.forwardType, c.sizes.size(), c.sizes.back());
    if (c.isDouble() && !hasDoubles()) continue;
    for (const int direction : {HIPFFT_FORWARD, HIPFFT_BACKWARD})
      c.isDouble() ? expectDirection<double>(c, direction) : expectDirection<float>(c, direction);
  }
  return pass();
}
