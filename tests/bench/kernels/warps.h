// Kernels with warp operations, from one source for hipcc and for nvcc. Two have a version "by
// hand", as one would restructure them for OpenCL: no warps, and every thread at every barrier.
#pragma once

#include "sizes.h"

namespace bench {

template <class T>
__device__ T warpSum(T value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(~0u, value, offset);
  return value;
}

// Halves the block's cells until `last` are left.
__device__ inline void foldCells(int* cells, unsigned last) {
  for (unsigned stride = kBlock / 2; stride >= last; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) cells[threadIdx.x] += cells[threadIdx.x + stride];
  }
}

// The textbook reduction: only the first warp runs the closing shuffles.
__global__ void reduce(const int* __restrict__ in, int* __restrict__ out, int) {
  __shared__ int cells[kBlock];
  cells[threadIdx.x] = in[blockIdx.x * kBlock + threadIdx.x];
  foldCells(cells, 32);
  if (threadIdx.x < 32) {
    const int sum = warpSum(cells[threadIdx.x]);
    if (threadIdx.x == 0) out[blockIdx.x] = sum;
  }
}

__global__ void reduceByHand(const int* __restrict__ in, int* __restrict__ out, int) {
  __shared__ int cells[kBlock];
  cells[threadIdx.x] = in[blockIdx.x * kBlock + threadIdx.x];
  foldCells(cells, 1);
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = cells[0];
}

#define SPMV_PARAMETERS                                            \
  const int* __restrict__ starts, const int* __restrict__ columns, \
      const float* __restrict__ values, const float* __restrict__ x, float* __restrict__ y, int n

__device__ inline float laneSum(const int* starts, const int* columns, const float* values,
                                const float* x, int row) {
  float sum = 0;
  for (int i = starts[row] + threadIdx.x % 32; i < starts[row + 1]; i += 32)
    sum += values[i] * x[columns[i]];
  return sum;
}

// A sparse matrix in CSR form times a vector, with a warp for each row.
__global__ void spmv(SPMV_PARAMETERS) {
  const int row = (blockIdx.x * kBlock + threadIdx.x) / 32;
  if (row >= n) return;
  const float sum = warpSum(laneSum(starts, columns, values, x, row));
  if (threadIdx.x % 32 == 0) y[row] = sum;
}

__global__ void spmvByHand(SPMV_PARAMETERS) {
  __shared__ float cells[kBlock];
  const int row = (blockIdx.x * kBlock + threadIdx.x) / 32, lane = threadIdx.x % 32;
  cells[threadIdx.x] = row < n ? laneSum(starts, columns, values, x, row) : 0;
  for (int offset = 16; offset > 0; offset /= 2) {
    __syncthreads();
    if (lane < offset) cells[threadIdx.x] += cells[threadIdx.x + offset];
  }
  __syncthreads();
  if (row < n && lane == 0) y[row] = cells[threadIdx.x];
}

// The running sums within each block's part.
__global__ void scan(const int* __restrict__ in, int* __restrict__ out, int) {
  __shared__ int totals[kBlock / 32];
  const int i = blockIdx.x * kBlock + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  int sum = in[i];
  for (int offset = 1; offset < 32; offset *= 2) {
    const int earlier = __shfl_up_sync(~0u, sum, offset);
    if (lane >= offset) sum += earlier;
  }
  if (lane == 31) totals[warp] = sum;
  __syncthreads();
  for (int earlier = 0; earlier < warp; ++earlier) sum += totals[earlier];
  out[i] = sum;
}

// Halves in memory and floats in registers, with a warp for each row.
__global__ void softmax(const __half* __restrict__ in, __half* __restrict__ out, int) {
  const int first = (blockIdx.x * kBlock + threadIdx.x) / 32 * kSoftmaxColumns + threadIdx.x % 32;
  float largest = -INFINITY, sum = 0;
  for (int i = 0; i < kSoftmaxColumns; i += 32)
    largest = fmaxf(largest, __half2float(in[first + i]));
  for (int flip = 16; flip > 0; flip /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, flip));
  for (int i = 0; i < kSoftmaxColumns; i += 32) sum += expf(__half2float(in[first + i]) - largest);
  for (int flip = 16; flip > 0; flip /= 2) sum += __shfl_xor_sync(~0u, sum, flip);
  const float scale = 1 / sum;
  for (int i = 0; i < kSoftmaxColumns; i += 32)
    out[first + i] = __float2half(expf(__half2float(in[first + i]) - largest) * scale);
}

}  // namespace bench
