// What hipInfo --doctor runs on each device. Both give out[i] = i ^ 1.
#include <hip/hip_runtime.h>

extern "C" __global__ void doctorPlain(int* out) { out[threadIdx.x] = threadIdx.x ^ 1; }

// This one goes through chip-jit for every driver.
extern "C" __global__ void doctorWarps(int* out) { out[threadIdx.x] = __shfl_xor(threadIdx.x, 1); }
