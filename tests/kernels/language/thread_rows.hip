// Each thread accesses a row of neighbouring elements, which a CPU's vectors transpose.
#include <algorithm>
#include <numeric>

#include "check.h"

constexpr int kRows = 200;

// Every third thread leaves its row alone. The others mix theirs in place.
template <class T, int kLength>
__host__ __device__ void mixRow(T* rows, const int* order, int thread) {
  if (thread >= kRows || thread % 3 == 1) return;
  T* row = rows + (order ? order[thread] : thread) * kLength;
  T old[kLength];
#pragma unroll
  for (int i = 0; i < kLength; ++i) old[i] = row[i];
#pragma unroll
  for (int i = 0; i < kLength; ++i) row[i] = T(old[kLength - 1 - i] + i * old[(i + 1) % kLength]);
}

template <class T, int kLength, bool kIsIndexed>
__global__ void mixRows(T* rows, const int* order) {
  mixRow<T, kLength>(rows, kIsIndexed ? order : nullptr, blockIdx.x * blockDim.x + threadIdx.x);
}

template <class T, int kLength, bool kIsIndexed = false>
void testMixing(int threads) {
  std::vector<T> rows(size_t{kRows} * kLength);
  std::iota(rows.begin(), rows.end(), T{});
  std::vector<int> order(kRows);
  for (int i = 0; i < kRows; ++i) order[i] = i * 7 % kRows;
  T* onDevice = upload(rows);
  mixRows<T, kLength, kIsIndexed><<<kRows / threads + 1, threads>>>(onDevice, upload(order));
  for (int i = 0; i < kRows; ++i)
    mixRow<T, kLength>(rows.data(), kIsIndexed ? order.data() : nullptr, i);
  EXPECT(download(onDevice, rows.size()) == rows);
}

constexpr int kThreads = 64, kItems = 14;

// From a blocked arrangement to a striped one.
__global__ void exchange(int* out) {
  __shared__ int tile[kThreads * kItems];
#pragma unroll
  for (int i = 0; i < kItems; ++i) tile[threadIdx.x * kItems + i] = 100 * threadIdx.x + i;
  __syncthreads();
  for (int i = 0; i < kItems; ++i)
    out[i * kThreads + threadIdx.x] = tile[i * kThreads + threadIdx.x];
}

// The pointers are the same, so each load sees the store before it.
__global__ void carryAlong(int* out, const int* in) {
#pragma unroll
  for (int i = 0; i < 8; ++i) out[threadIdx.x * 9 + i + 1] = in[threadIdx.x * 9 + i] + 1;
}

int main() {
  testMixing<float, 14>(64);
  testMixing<unsigned char, 19>(32);
  testMixing<short, 5>(8);
  testMixing<long long, 8>(12);
  testMixing<int, 7, true>(64);

  const std::vector<int> striped = results(size_t{kThreads} * kItems, exchange, 1, kThreads);
  for (int i = 0; i < kThreads * kItems; ++i) EXPECT(striped[i] == i / kItems * 100 + i % kItems);

  int* counts = upload(std::vector<int>(size_t{kThreads} * 9));
  carryAlong<<<1, kThreads>>>(counts, counts);
  for (int i = 0; const int count : download(counts, size_t{kThreads} * 9))
    EXPECT(count == i++ % 9);
  return pass();
}
