#include <bit>

#include "libraries/hipblas/kernels/access.h"
#include "libraries/hipblas/kernels/collectives.h"
#include "libraries/hipblas/kernels/kernels.h"

namespace chip::blas {
namespace {

constexpr int kAtOnce = 4;  // loads in flight

// The threads in a column of the block share a sum.
template <class S, class T = Wide<S>>
__global__ __launch_bounds__(kThreads) void addParts(Batch batch, Matrix parts, Factor<T> beta,
                                                     Matrix c) {
  const T* terms = parts.start<T>(batch);
  const unsigned result = blockIdx.x * blockDim.x + threadIdx.x, rows = c.rows;
  T sum = 0;
  if (result < parts.rows) {
    for (Index first = threadIdx.y; first < parts.columns; first += kAtOnce * blockDim.y) {
      T values[kAtOnce];
#pragma unroll
      for (int e = 0; e < kAtOnce; ++e) {
        const Index part = first + e * blockDim.y;
        values[e] = part < parts.columns ? terms[part * parts.rows + result] : T(0);
      }
      for (const T value : values) sum = sum + value;
    }
  }
  sum = sumOverGroup(sum, threadIdx.y, blockDim.y, blockDim.x);
  if (threadIdx.y != 0) return;
  Accumulator<S>(c, batch, 0, beta.get()).add(result % rows, result / rows, sum);
}

}  // namespace

void sumParts(const Call& call, const Scratch& parts, Scalar beta, const Matrix& c) {
  constexpr Index kMostSharers = 16;
  const Index spare = call.handle.residentThreads / (parts.rows * call.batchCount);
  const Index useful = greater(lesser(lesser(spare, parts.columns / kAtOnce), kMostSharers), 1);
  const unsigned sharers = std::bit_floor(uint64_t(useful)), results = kThreads / sharers;
  withType<__half, hip_bfloat16, int32_t>(c.type(), [&]<class S>(S) {
    launch(call, addParts<S>, {divideUp(parts.rows, results)}, dim3(results, sharers), parts, beta,
           c);
  });
}

}  // namespace chip::blas
