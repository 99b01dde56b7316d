// The device heap joins freed blocks, and never gives two threads the same bytes.
#include "check.h"

constexpr size_t kMiB = 1 << 20;

// Each thread takes up to `count` blocks, adds how many it got, and frees them all.
__global__ void fill(unsigned* got, unsigned count, size_t bytes) {
  void* head = nullptr;
  for (unsigned i = 0; i < count; ++i) {
    auto* block = static_cast<void**>(malloc(bytes));
    if (!block) break;
    *block = head;
    head = block;
    atomicAdd(got, 1);
  }
  __syncthreads();
  while (head) {
    void* next = *static_cast<void**>(head);
    free(head);
    head = next;
  }
}

__device__ unsigned* kept;

// Blocks of many sizes come and go. The first thread keeps one in the end, or frees that.
__global__ void churn(unsigned* faults, unsigned rounds) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread == 0) free(kept);
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned words = 1 + (thread * 7 + round * 131) % (round % 4 == 0 ? 400 : 24);
    auto* block = new unsigned[words];
    const bool isUsable = block && reinterpret_cast<size_t>(block) % 16 == 0;
    for (unsigned i = 0; isUsable && i < words; ++i) block[i] = thread;
    __syncthreads();
    bool isIntact = isUsable;
    for (unsigned i = 0; isUsable && i < words; ++i) isIntact &= block[i] == thread;
    if (!isIntact) atomicAdd(faults, 1);
    delete[] block;
  }
  if (thread == 0) kept = rounds ? new unsigned : nullptr;
}

unsigned blocksGot(unsigned threads, unsigned count, size_t bytes) {
  return results(1, fill, 1, threads, count, bytes)[0];
}

int main() {
  OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 8 * kMiB));
  EXPECT(blocksGot(1, 50000, 100) == 50000);
  EXPECT(blocksGot(1, 2, 8 * kMiB - 16) == 1);
  EXPECT(blocksGot(64, 1, kMiB - 16) == 8);
  // A block takes 16 bytes more than its size.
  EXPECT(blocksGot(256, ~0u, 1024 - 16) > 8000);
  EXPECT(blocksGot(1, 1, ~size_t{0}) == 0);

  EXPECT(results(1, churn, 32, 128, 12)[0] == 0);
  EXPECT(blocksGot(1, 1, 3 * kMiB) == 1);
  EXPECT(results(1, churn, 1, 1, 0)[0] == 0);
  EXPECT(blocksGot(1, 1, 8 * kMiB - 16) == 1);
  return pass();
}
