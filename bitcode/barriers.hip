#include <hip/device/atomics.h>
#include <hip/device/barriers.h>

extern "C" __device__ int __syncthreads_count(int predicate) {
  __shared__ int count;
  __syncthreads();  // the previous count has been read
  count = 0;        // by every thread, as any one of them may have returned
  __syncthreads();
  if (predicate) atomicAdd_block(&count, 1);
  __syncthreads();
  return count;
}
