// Adds two vectors, one element for each thread.
#include "sample.h"

__global__ void add(const float* a, const float* b, float* sum, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];
}

int main() {
  printDevice();
  const int count = 1000000;
  std::vector<float> a(count), b(count), want(count);
  for (int i = 0; i < count; ++i) {
    a[i] = 0.5f * i;
    b[i] = 1.0f / (i + 1);
    want[i] = a[i] + b[i];
  }

  const DeviceArray<float> deviceA(a), deviceB(b), sum(count);
  add<<<blocksFor(count, 256), 256>>>(deviceA.data(), deviceB.data(), sum.data(), count);
  CHECK(hipGetLastError());
  return verdict("Vector add", sum.toHost(), want);
}
