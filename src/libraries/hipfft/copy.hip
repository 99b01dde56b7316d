#include <hip/hip_runtime.h>

#include "copy.h"
#include "status.h"

namespace chip::hipfft {
namespace {

constexpr int kBlockSize = 256;
constexpr int64_t kMaxBlocks = 1 << 20;

template <class Real>
__global__ void __launch_bounds__(kBlockSize)
    copyElements(const Real* source, Layout from, Real* destination, Layout to, int64_t count,
                 Real scale) {
  const int64_t step = int64_t{gridDim.x} * kBlockSize;
  for (int64_t i = int64_t{blockIdx.x} * kBlockSize + threadIdx.x; i < count; i += step) {
    int64_t read = 0, written = 0;
    uint64_t rest = i;
#pragma unroll
    for (int axis = 0; axis < kAxes; ++axis) {
      const uint64_t outer = axis == kBatchAxis ? 0 : rest / from.size[axis];
      const int64_t position = rest - outer * from.size[axis];
      read += position * from.stride[axis] * from.components;
      written += position * to.stride[axis] * to.components;
      rest = outer;
    }
    destination[written] = scale * source[read];
    if (to.components == 2)
      destination[written + 1] = from.components == 2 ? scale * source[read + 1] : 0;
  }
}

template <class Real>
hipError_t launch(const void* source, Layout from, void* destination, Layout to, Real scale,
                  hipStream_t stream) {
  int64_t count = from.count();
  const int64_t blocks = (count + kBlockSize - 1) / kBlockSize;
  void* arguments[] = {&source, &from, &destination, &to, &count, &scale};
  return hipLaunchKernel(reinterpret_cast<const void*>(copyElements<Real>),
                         blocks < kMaxBlocks ? blocks : kMaxBlocks, kBlockSize, arguments, 0,
                         stream);
}

}  // namespace

void enqueueCopy(const void* source, Layout from, void* destination, Layout to, double scale,
                 bool isDouble, hipStream_t stream) {
  const hipError_t error = isDouble ? launch<double>(source, from, destination, to, scale, stream)
                                    : launch<float>(source, from, destination, to, scale, stream);
  require(error == hipSuccess, HIPFFT_EXEC_FAILED);
}

}  // namespace chip::hipfft
