// Steps of a five-point stencil, with its weights in constant memory and its grid in a struct.
#include <utility>

#include "sample.h"

struct Weights {
  float centre, neighbour;
};
__constant__ Weights weights;

struct Grid {
  float* cells;
  int width, height;
  __host__ __device__ float& at(int x, int y) const { return cells[y * width + x]; }
};

// The edge stays as it is.
__host__ __device__ float stepped(Grid grid, Weights w, int x, int y) {
  if (x == 0 || y == 0 || x == grid.width - 1 || y == grid.height - 1) return grid.at(x, y);
  const float around =
      grid.at(x - 1, y) + grid.at(x + 1, y) + grid.at(x, y - 1) + grid.at(x, y + 1);
  return w.centre * grid.at(x, y) + w.neighbour * around;
}

__global__ void step(Grid from, Grid to) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < to.width && y < to.height) to.at(x, y) = stepped(from, weights, x, y);
}

int main() {
  printDevice();
  const int width = 333, height = 217, steps = 20;
  // Powers of two make the products exact, so fused and unfused arithmetic agree.
  const Weights diffusion{0.5f, 0.125f};
  std::vector<float> want(width * height), spare(want.size());
  for (size_t i = 0; i < want.size(); ++i) want[i] = i * 31 % 257;

  const DeviceArray<float> first(want), second(want.size());
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(weights), &diffusion, sizeof diffusion));
  Grid from{first.data(), width, height}, to{second.data(), width, height};
  for (int i = 0; i < steps; ++i) {
    step<<<dim3(blocksFor(width, 32), blocksFor(height, 8)), dim3(32, 8)>>>(from, to);
    std::swap(from, to);
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x)
        spare[y * width + x] = stepped({want.data(), width, height}, diffusion, x, y);
    want.swap(spare);
  }
  CHECK(hipGetLastError());
  return verdict("Stencil", (steps % 2 == 0 ? first : second).toHost(), want);
}
