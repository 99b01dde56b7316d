// The kernels, from one source for hipcc and for nvcc. opencl_kernels.h has their twins.
#pragma once

namespace bench {

constexpr int kTile = 16;
constexpr int kBlock = 256;

__global__ void empty(int) {}

__global__ void triad(const double* __restrict__ b, const double* __restrict__ c,
                      double* __restrict__ a, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + 3 * c[i];
}

__global__ void dgemm(const double* __restrict__ a, const double* __restrict__ b,
                      double* __restrict__ c, int n) {
  __shared__ double tileA[kTile][kTile], tileB[kTile][kTile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;
  double sum = 0;
  for (int start = 0; start < n; start += kTile) {
    tileA[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    tileB[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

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

// The same as one would restructure it for OpenCL: no warps, and every thread at every barrier.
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

}  // namespace bench
