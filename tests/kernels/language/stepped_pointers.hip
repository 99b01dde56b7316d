// Loops down a column, and over tables that all threads share, whose addresses become pointers
// that are stepped. Pitches and counts may be zero or negative.
#include <numeric>

#include "check.h"

constexpr int kBlocks = 3, kThreads = 96, kMiddle = 1 << 15;

__host__ __device__ unsigned sumColumn(const unsigned* data, int, int thread, int first, int end,
                                       int pitch) {
  unsigned sum = 0;
  for (int row = first; row < end; ++row) sum = sum * 3 + data[row * pitch + thread];
  return sum;
}

__host__ __device__ unsigned sumTables(const unsigned* data, int block, int thread, int first,
                                       int end, int pitch) {
  const unsigned* weights = data + pitch * block;
  unsigned sum = 0;
  for (int term = 0; term < end - first; ++term) sum = sum * weights[term] + (data[term] ^ thread);
  return sum;
}

template <auto sum>
__global__ void run(unsigned* out, const unsigned* data, int first, int end, int pitch) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  out[thread] = sum(data, blockIdx.x, thread, first, end, pitch);
}

template <auto sum>
void test() {
  std::vector<unsigned> data(size_t{2} * kMiddle);
  std::iota(data.begin(), data.end(), 12345U);
  const unsigned* onDevice = upload(data);
  for (const int pitch : {301, 0, -77}) {
    for (const auto [first, end] : {std::pair{0, 64}, {-5, 18}, {7, 8}, {3, -3}}) {
      const auto got = results(size_t{kBlocks} * kThreads, run<sum>, kBlocks, kThreads,
                               onDevice + kMiddle, first, end, pitch);
      for (int thread = 0; thread < kBlocks * kThreads; ++thread)
        EXPECT(got[thread] == sum(&data[kMiddle], thread / kThreads, thread, first, end, pitch));
    }
  }
}

int main() {
  test<sumColumn>();
  test<sumTables>();
  return pass();
}
