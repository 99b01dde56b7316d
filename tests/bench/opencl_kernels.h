// The twins of kernels.h, as an OpenCL programmer would write them.
#pragma once

namespace bench {

inline constexpr const char* kOpenClKernels = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define TILE 16

kernel void empty(int n) {}

kernel void triad(global const double* restrict b, global const double* restrict c,
                  global double* restrict a, int n) {
  const int i = get_global_id(0);
  if (i < n) a[i] = b[i] + 3 * c[i];
}

kernel void dgemm(global const double* restrict a, global const double* restrict b,
                  global double* restrict c, int n) {
  local double tileA[TILE][TILE], tileB[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int row = get_group_id(1) * TILE + y, column = get_group_id(0) * TILE + x;
  double sum = 0;
  for (int start = 0; start < n; start += TILE) {
    tileA[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    tileB[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < TILE; ++k) sum += tileA[y][k] * tileB[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && column < n) c[row * n + column] = sum;
}
)";

}  // namespace bench
