// A five-point stencil on a torus that is split into bands of rows, one for each MPI rank. While a
// rank updates the inside of its band, it swaps its edge rows with its neighbours.
// Build: MPICH_CXX=hipcc mpicxx halo_exchange.hip    Run: mpiexec -n 4 ./a.out
#include <mpi.h>

#include <numeric>
#include <utility>

#include "../sample.h"

constexpr int kWidth = 256, kBandRows = 64, kSteps = 20;
constexpr size_t kRowBytes = kWidth * sizeof(unsigned);

__host__ __device__ unsigned updated(const unsigned* above, const unsigned* row,
                                     const unsigned* below, int x) {
  return 3 * above[x] + 5 * below[x] + 7 * row[(x + 1) % kWidth] + row[(x + kWidth - 1) % kWidth] +
         (row[x] >> 3);
}

// A block for each row: firstRow, then every stride-th.
__global__ void step(unsigned* next, const unsigned* band, int firstRow, int stride) {
  const int start = (firstRow + blockIdx.x * stride) * kWidth;
  const unsigned* row = band + start;
  next[start + threadIdx.x] = updated(row - kWidth, row, row + kWidth, threadIdx.x);
}

// Ranks on one machine take its devices in turn.
void chooseDevice(int rank) {
  MPI_Comm machine;
  int localRank = 0, devices = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &localRank);
  MPI_Comm_free(&machine);
  CHECK(hipGetDeviceCount(&devices));
  CHECK(hipSetDevice(localRank % devices));
  std::printf("Rank %d uses device %d of %d\n", rank, localRank % devices, devices);
}

// The band is rows 1 to kBandRows; the rows on either side of it are the halo.
std::vector<unsigned> solveBand(int rank, int ranks) {
  std::vector<unsigned> rows((kBandRows + 2) * kWidth);
  std::iota(rows.begin() + kWidth, rows.end() - kWidth, rank * kBandRows * kWidth);
  const DeviceArray<unsigned> one(rows), other(rows.size());
  unsigned *band = one.data(), *next = other.data(), *sent = nullptr, *received = nullptr;
  CHECK(hipHostMalloc(&sent, 2 * kRowBytes));
  CHECK(hipHostMalloc(&received, 2 * kRowBytes));
  hipStream_t inside, edges;
  CHECK(hipStreamCreate(&inside));
  CHECK(hipStreamCreate(&edges));

  const int up = (rank + ranks - 1) % ranks, down = (rank + 1) % ranks;
  for (int done = 0; done < kSteps; ++done, std::swap(band, next)) {
    step<<<kBandRows - 2, kWidth, 0, inside>>>(next, band, 2, 1);
    CHECK(hipMemcpy2DAsync(sent, kRowBytes, band + kWidth, (kBandRows - 1) * kRowBytes, kRowBytes,
                           2, hipMemcpyDeviceToHost, edges));
    CHECK(hipStreamSynchronize(edges));
    MPI_Sendrecv(sent, kWidth, MPI_UNSIGNED, up, 0, received + kWidth, kWidth, MPI_UNSIGNED, down,
                 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(sent + kWidth, kWidth, MPI_UNSIGNED, down, 1, received, kWidth, MPI_UNSIGNED, up,
                 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(hipMemcpy2DAsync(band, (kBandRows + 1) * kRowBytes, received, kRowBytes, kRowBytes, 2,
                           hipMemcpyHostToDevice, edges));
    step<<<2, kWidth, 0, edges>>>(next, band, 1, kBandRows - 1);
    CHECK(hipGetLastError());
    CHECK(hipDeviceSynchronize());
  }

  rows.resize(kBandRows * kWidth);
  CHECK(hipMemcpy(rows.data(), band + kWidth, kBandRows * kRowBytes, hipMemcpyDeviceToHost));
  for (hipStream_t stream : {inside, edges}) CHECK(hipStreamDestroy(stream));
  for (unsigned* pinned : {sent, received}) CHECK(hipHostFree(pinned));
  return rows;
}

std::vector<unsigned> solveOnHost(int rows) {
  std::vector<unsigned> grid(rows * kWidth), next(grid.size());
  std::iota(grid.begin(), grid.end(), 0);
  const auto row = [&](int y) { return &grid[(y + rows) % rows * kWidth]; };
  for (int done = 0; done < kSteps; ++done, grid.swap(next)) {
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < kWidth; ++x)
        next[y * kWidth + x] = updated(row(y - 1), row(y), row(y + 1), x);
    }
  }
  return grid;
}

int main(int argc, char** argv) {
  int rank = 0, ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  chooseDevice(rank);
  const std::vector<unsigned> band = solveBand(rank, ranks);
  std::vector<unsigned> grid(rank == 0 ? ranks * band.size() : 0);
  MPI_Gather(band.data(), kBandRows * kWidth, MPI_UNSIGNED, grid.data(), kBandRows * kWidth,
             MPI_UNSIGNED, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return rank == 0 ? verdict("Halo exchange", grid, solveOnHost(ranks * kBandRows)) : EXIT_SUCCESS;
}
