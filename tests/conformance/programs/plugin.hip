// A library with a kernel and a variable, which leaves work in flight.
#include "check.h"

__device__ int calls = 10;

__global__ void countCall(int* out) { *out = ++calls; }

extern "C" int runPlugin() {
  int* device = upload(std::vector<int>(1));
  countCall<<<1, 1>>>(device);
  const int result = download(device, 1)[0];
  countCall<<<1, 1>>>(device);
  return result;
}
