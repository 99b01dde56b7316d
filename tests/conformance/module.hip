// Device code that the tests load as a module.
#include <hip/hip_runtime.h>

__device__ int offset = 100;
__managed__ int calls = 40;
texture<float> table;

extern "C" __global__ void scale(char sign, int* values, long long factor) {
  values[threadIdx.x] = sign * values[threadIdx.x] * factor + offset;
  if (threadIdx.x == 0) ++calls;
}

extern "C" __global__ void lookUp(float* out) { *out = tex1Dfetch(table, 2); }

extern "C" __global__ void shuffle(int* values) {
  values[threadIdx.x] = __shfl(values[threadIdx.x], 0);
}
