// The kernels of chip-probe. They go through chip-jit like any other, so the driver is tested with
// exactly the declarations that it will be sent.
#include <hip/hip_runtime.h>

// The loop makes it a SIMD kernel, and the branch masks the accesses inside it. Those of `sums` are
// too far apart for anything but a gather and a scatter.
extern "C" __global__ void addWhereOdd(float* sums, unsigned char* counts, const int* terms,
                                       int rows) {
  for (int row = 0; row < rows; ++row) {
    const size_t i = size_t{blockDim.x} * row + threadIdx.x;
    if (terms[i] % 2 == 0) continue;
    sums[8 * i] += rintf(static_cast<float>(terms[i]) + 0.25F);
    ++counts[i];
  }
}

extern "C" __global__ void readClock(long long* reading) { *reading = clock64(); }
