#include <hip/hip_runtime.h>

// Its initial value is more than one record holds.
#pragma clang diagnostic ignored "-Wc99-designator"
__device__ unsigned char table[100000] = {[0 ... 99998] = 200};

extern "C" __global__ void look(unsigned char* out, int i) { *out = table[i]; }
extern "C" __global__ void sum(double* out) { atomicAdd(out, 1.0); }
