// GEMMs with enough tiles to fill the device, which the reference BLAS would take minutes over. The
// elements are small integers, so Freivalds's check is exact: C x = 2 A (B x) - C' x.
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#define HIPBLAS_V2
#include <hipblas/hipblas.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "check.h"

namespace {

using Vector = std::vector<double>;
std::minstd_rand engine;

// NaNs fill the padding, and come before the first element if it is `shifted` off its alignment.
template <class S>
struct Operand {
  Operand(int rows, int columns, bool isTransposed, int padding, int shift)
      : rows(rows),
        columns(columns),
        isTransposed(isTransposed),
        shift(shift),
        pitch(((isTransposed ? columns : rows) + 7) / 8 * 8 + padding),
        host(shift + pitch * (isTransposed ? rows : columns), S(NAN)) {
    for (int j = 0; j < columns; ++j) {
      for (int i = 0; i < rows; ++i) at(i, j) = S(float(engine() % 3) - 1);
    }
    device = upload(host);
  }
  ~Operand() { OK(hipFree(device)); }

  S& at(int i, int j) { return host[shift + (isTransposed ? j + i * pitch : i + j * pitch)]; }
  hipblasOperation_t operation() const { return isTransposed ? HIPBLAS_OP_T : HIPBLAS_OP_N; }

  Vector times(const Vector& x) {
    Vector y(rows);
    for (int j = 0; j < columns; ++j) {
      for (int i = 0; i < rows; ++i) y[i] += float(at(i, j)) * x[j];
    }
    return y;
  }

  int rows, columns;
  bool isTransposed;
  int shift, pitch;
  std::vector<S> host;
  S* device;
};

struct Shape {
  int m, n, k, padding, shift;
};

template <class S, class T>
void multiply(hipblasHandle_t handle, hipDataType type, Shape shape, int transposes) {
  const auto [m, n, k, padding, shift] = shape;
  Operand<S> a(m, k, transposes & 1, padding, shift), b(k, n, transposes & 2, padding, shift);
  Operand<S> c(m, n, false, padding, shift);
  Vector x(n);
  for (double& element : x) element = engine() % 1000;
  Vector expected = a.times(b.times(x));
  const Vector old = c.times(x);
  for (int i = 0; i < m; ++i) expected[i] = 2 * expected[i] - old[i];

  const T alpha = 2, beta = -1;
  EXPECT(hipblasGemmEx(handle, a.operation(), b.operation(), m, n, k, &alpha, a.device + shift,
                       type, a.pitch, b.device + shift, type, b.pitch, &beta, c.device + shift,
                       type, c.pitch, sizeof(T) == 8 ? HIPBLAS_COMPUTE_64F : HIPBLAS_COMPUTE_32F,
                       HIPBLAS_GEMM_DEFAULT) == HIPBLAS_STATUS_SUCCESS);
  c.host = download(c.device, c.host.size());
  const auto isNumber = [](S element) { return !std::isnan(float(element)); };
  if (c.times(x) == expected && std::ranges::count_if(c.host, isNumber) == m * n) return;
  std::printf("FAIL: type %d, %d by %d by %d, transposes %d\n", type, m, n, k, transposes);
  std::exit(1);
}

template <class S, class T>
void multiplyAll(hipblasHandle_t handle, hipDataType type) {
  const int side = 128 * int(std::ceil(std::sqrt(deviceProperties().multiProcessorCount)));
  // Whole tiles; ragged ones; two that are misaligned; too few for the largest; two skinny.
  const Shape shapes[] = {{2 * side, side, 192, 0, 0},    {2 * side + 21, side + 3, 141, 8, 0},
                          {side + 8, side + 8, 40, 1, 0}, {side + 8, 136, 33, 0, 1},
                          {side, side / 2, 24, 0, 0},     {side + 5, 29, 300, 0, 0},
                          {32, side, 264, 0, 0}};
  for (const Shape& shape : shapes) {
    for (int transposes = 0; transposes < 4; ++transposes)
      multiply<S, T>(handle, type, shape, transposes);
  }
}

}  // namespace

// An argument picks some of the types s, d, h and b.
int main(int argc, char** argv) {
  const auto wants = [&](char type) { return argc < 2 || std::strchr(argv[1], type); };
  hipblasHandle_t handle;
  EXPECT(hipblasCreate(&handle) == HIPBLAS_STATUS_SUCCESS);
  if (wants('s')) multiplyAll<float, float>(handle, HIP_R_32F);
  if (wants('d') && hasDoubles()) multiplyAll<double, double>(handle, HIP_R_64F);
  if (wants('h')) multiplyAll<__half, float>(handle, HIP_R_16F);
  if (wants('b')) multiplyAll<hip_bfloat16, float>(handle, HIP_R_16BF);
  return pass();
}
