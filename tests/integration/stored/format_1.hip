// The source of format_1.co, which must never be rebuilt: it stands for what users have stored.
// It was made by `hipcc --genco --offload-arch=sm_80`, and uses every part of the format.
#include <hip/hip_runtime.h>

struct Large {
  int values[1100];
};

__device__ int table[3] = {1, 2, 3};
__device__ int* middle = table + 1;
__constant__ int scale = 10;

extern "C" __global__ void everything(int* out, bool flag, Large large) {
  extern __shared__ int cells[];
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  if (t >= 40) return;
  int* own = new int(large.values[t]);
  assert(own);
  cells[t] = __shfl_down(__shfl_xor(*own, 1), 0) + __popcll(__ballot(flag)) + __lane_id();
  __syncwarp();
  __syncthreads();
  out[t] = cells[39 - t] + *middle * scale;
  if (out[t] >= 0) delete own;
  if (t == 0) printf("%s %d\n", "stored", out[t]);
}
