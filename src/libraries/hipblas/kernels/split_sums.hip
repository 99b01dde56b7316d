#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kResultsPerBlock = 16, kSharers = kThreads / kResultsPerBlock;

template <class S, class T = Wide<S>>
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
  Accumulator<S>(c, batch, 0, beta.get()).add(result % rows, result / rows, sum);
}

}  // namespace

void sumParts(const Call& call, const Scratch& parts, Scalar beta, const Matrix& c) {
  withType<__half, hip_bfloat16, int32_t>(c.type(), [&]<class S>(S) {
    launch(call, addParts<S>, {divideUp(parts.rows, kResultsPerBlock)},
           dim3(kResultsPerBlock, kSharers), parts, beta, c);
  });
}

}  // namespace chip::blas
