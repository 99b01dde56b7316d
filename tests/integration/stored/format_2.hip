// The source of format_2.co, which must never be rebuilt: it stands for what users have stored.
// It was made by `hipcc --genco --offload-arch=sm_80`, and adds to version 1 what is new in 2.
#include <hip/hip_runtime.h>

struct Large {
  int values[1100];
};

__device__ int table[3] = {1, 2, 3};
__device__ int* middle = table + 1;
__constant__ int scale = 10;
extern __shared__ int cells[];

__device__ __noinline__ int thread() { return threadIdx.y * blockDim.x + threadIdx.x; }

__device__ int product(int a, int b) {
  return b < 2 ? a * b : product(a, b / 2) + product(a, b - b / 2);
}
__device__ int (*multiply)(int, int) = product;

__device__ __noinline__ void share(const int* own, bool flag) {
  assert(own);
  cells[thread()] = __shfl_down(__shfl_xor(*own, 1), 0) + __popcll(__ballot(flag)) + __lane_id();
}

extern "C" __global__ void everything(int* out, bool flag, Large large) {
  const int t = thread();
  if (t >= 40) return;
  int* own = new int(large.values[t]);
  share(own, flag);
  __syncthreads();
  const int packed = __builtin_amdgcn_sdot4(*middle, 1, 0, false);
  out[t] = cells[39 - t] + multiply(packed, scale);
  if (out[t] >= 0) delete own;
  if (t == 0) printf("%s %d\n", "stored", out[t]);
}
