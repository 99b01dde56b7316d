#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kResultsPerBlock = 16, kSharers = kThreads / kResultsPerBlock;

template <class T>
__global__ __launch_bounds__(kThreads) void addParts(Batch batch, Matrix parts, Factor<T> beta,
                                                     Matrix c) {
  const T* terms = parts.start<T>(batch);
  const unsigned result = blockIdx.x * kResultsPerBlock + threadIdx.x, rows = c.rows;
  T sum = 0;
  if (result < parts.rows) {
#pragma unroll 4
    for (Index part = threadIdx.y; part < parts.columns; part += kSharers) {
      sum = sum + terms[part * parts.rows + result];
    }
  }
  sum = sumOverGroup(sum, threadIdx.y, kSharers, kResultsPerBlock);
  if (threadIdx.y != 0) return;
  Accumulator<T, std::is_same_v<T, float>>(c, batch, 0, beta.get())
      .add(result % rows, result / rows, sum);
}

}  // namespace

void sumParts(const Call& call, const Scratch& parts, Scalar beta, const Matrix& c) {
  withType<int32_t>(parts.type(), [&]<class T>(T) {
    launch(call, addParts<T>, {divideUp(parts.rows, kResultsPerBlock)},
           dim3(kResultsPerBlock, kSharers), parts, beta, c);
  });
}

}  // namespace chip::blas
