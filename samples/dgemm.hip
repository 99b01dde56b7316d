// C = A B in tiles of shared memory, on sizes that the tiles do not divide.
#include "sample.h"

template <int Tile>
__global__ void multiply(const double* a, const double* b, double* c, int rows, int columns,
                         int inner) {
  __shared__ double tileA[Tile][Tile], tileB[Tile][Tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
  double sum = 0;
  for (int start = 0; start < inner; start += Tile) {
    tileA[y][x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
    tileB[y][x] = column < columns && start + y < inner ? b[(start + y) * columns + column] : 0;
    __syncthreads();
    for (int k = 0; k < Tile; ++k) sum += tileA[y][k] * tileB[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

int main() {
  if (!printDevice().arch.hasDoubles) {
    std::puts("Skipped: this device has no fp64");
    return 4;
  }
  const int rows = 301, columns = 187, inner = 253, tile = 16;
  // Multiples of 1/8 keep every sum exact, in any order.
  std::vector<double> a(rows * inner), b(inner * columns), want(rows * columns);
  for (size_t i = 0; i < a.size(); ++i) a[i] = (i * 7 % 101) / 8.0 - 6;
  for (size_t i = 0; i < b.size(); ++i) b[i] = (i * 13 % 89) / 8.0 - 5;
  for (int row = 0; row < rows; ++row)
    for (int k = 0; k < inner; ++k)
      for (int column = 0; column < columns; ++column)
        want[row * columns + column] += a[row * inner + k] * b[k * columns + column];

  const DeviceArray<double> deviceA(a), deviceB(b), c(want.size());
  hipLaunchKernelGGL(multiply<tile>, dim3(blocksFor(columns, tile), blocksFor(rows, tile)),
                     dim3(tile, tile), 0, 0, deviceA.data(), deviceB.data(), c.data(), rows,
                     columns, inner);
  CHECK(hipGetLastError());
  return verdict("DGEMM", c.toHost(), want);
}
