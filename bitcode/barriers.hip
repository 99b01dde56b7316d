#include <hip/device/indices.h>

#include "state.h"

extern "C" __device__ int __syncthreads_count(int predicate) {
  __shared__ int count;
  __syncthreads();  // the previous count has been read
  count = 0;        // by every thread, as any one of them may have returned
  __syncthreads();
  if (predicate) atomicAdd_block(&count, 1);
  __syncthreads();
  return count;
}

// The blocks' shares add up to the top bit, so the last arrival flips it and clears the rest.
extern "C" __device__ void __chip_sync_grid() {
  constexpr U64 kFlip = 1ul << 63;
  __syncthreads();
  if ((threadIdx.x | threadIdx.y | threadIdx.z) == 0) {
    U64& arrivals = __chip_state_for_grid()->gridArrivals;
    const U64 others = U64{gridDim.x} * gridDim.y * gridDim.z - 1;
    const bool isFirst = (blockIdx.x | blockIdx.y | blockIdx.z) == 0;
    __threadfence();
    const U64 before = atomicAdd(&arrivals, isFirst ? kFlip - others : 1);
    while (((atomicOr(&arrivals, 0ul) ^ before) & kFlip) == 0) {
    }
    __threadfence();
  }
  __syncthreads();
}
