// Kernels that work through shared memory, from one source for hipcc and for nvcc.
#pragma once

#include "sizes.h"

namespace bench {

__global__ void transpose(const float* __restrict__ in, float* __restrict__ out, int n) {
  __shared__ float tile[kTransposeTile][kTransposeTile + 1];
  const int x = threadIdx.x, y = threadIdx.y;
  const int left = blockIdx.x * kTransposeTile, top = blockIdx.y * kTransposeTile;
  for (int row = 0; row < kTransposeTile; row += kTransposeRows)
    tile[y + row][x] = in[(top + y + row) * n + left + x];
  __syncthreads();
  for (int row = 0; row < kTransposeTile; row += kTransposeRows)
    out[(left + y + row) * n + top + x] = tile[x][y + row];
}

// Each thread keeps a patch of the product in registers.
__global__ void sgemm(const float* __restrict__ a, const float* __restrict__ b,
                      float* __restrict__ c, int n) {
  constexpr int kSide = kTile * kPatch;
  __shared__ float tileA[kSide][kTile], tileB[kTile][kSide];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * kSide + y, column = blockIdx.x * kSide + x;
  float sums[kPatch][kPatch] = {};
  for (int start = 0; start < n; start += kTile) {
#pragma unroll
    for (int i = 0; i < kPatch; ++i) {
      tileA[y + i * kTile][x] = a[(row + i * kTile) * n + start + x];
      tileB[y][x + i * kTile] = b[(start + y) * n + column + i * kTile];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTile; ++k) {
#pragma unroll
      for (int i = 0; i < kPatch * kPatch; ++i)
        sums[i / kPatch][i % kPatch] +=
            tileA[y + i / kPatch * kTile][k] * tileB[k][x + i % kPatch * kTile];
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < kPatch * kPatch; ++i)
    c[(row + i / kPatch * kTile) * n + column + i % kPatch * kTile] = sums[i / kPatch][i % kPatch];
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

// Each body's acceleration by all the others. Its mass is in w.
__global__ void nbody(const float4* __restrict__ bodies, float4* __restrict__ accelerations,
                      int n) {
  __shared__ float4 tile[kBlock];
  const int i = blockIdx.x * kBlock + threadIdx.x;
  const float4 own = bodies[i];
  float4 sum = make_float4(0, 0, 0, 0);
  for (int start = 0; start < n; start += kBlock) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int j = 0; j < kBlock; ++j) {  // NOLINT(modernize-loop-convert): as in OpenCL C
      const float x = tile[j].x - own.x, y = tile[j].y - own.y, z = tile[j].z - own.z;
      const float inverse = rsqrtf(x * x + y * y + z * z + 0.5F);
      const float pull = tile[j].w * inverse * inverse * inverse;
      sum.x += x * pull;
      sum.y += y * pull;
      sum.z += z * pull;
    }
    __syncthreads();
  }
  accelerations[i] = sum;
}

__global__ void histogram(const unsigned char* __restrict__ bytes, unsigned* __restrict__ bins,
                          int n) {
  __shared__ unsigned own[kBins];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * kBlock + threadIdx.x; i < n; i += gridDim.x * kBlock)
    atomicAdd(&own[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

}  // namespace bench
