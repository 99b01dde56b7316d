// Atomics work on pinned and registered memory, also where the device has none there.
#include <algorithm>

#include "check.h"

struct Counters {
  unsigned sum, largest, swaps, last;
  unsigned long long wide;
  float real;
  unsigned short narrow;
};

struct Places {
  Counters *first, *second;
};

__device__ __noinline__ void count(Counters* counters, unsigned thread) {
  atomicAdd(&counters->sum, thread);
  atomicMax(&counters->largest, thread);
  for (unsigned seen = 0, old; (old = atomicCAS(&counters->swaps, seen, seen + 1)) != seen;)
    seen = old;
  __hip_atomic_store(&counters->last, 5u, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  atomicAdd(&counters->wide, 1ull << 32);
  atomicAdd(&counters->real, 1.0f);
  __hip_atomic_fetch_add(&counters->narrow, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

__global__ void countInBoth(Places places, unsigned* tickets) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  count(places.first, thread);
  count(places.second, thread);
  tickets[1 + atomicAdd(tickets, 1)] = 1;
}

__device__ unsigned* storedPointer;
__global__ void countThroughVariable() { atomicAdd(storedPointer, 1); }
__global__ void countThroughTable(unsigned** table) { atomicAdd(table[blockIdx.x], 1); }
__global__ void countFromOne(unsigned* beforeFirst) { atomicAdd(beforeFirst + blockDim.y, 1); }

// The runtime cannot see these pointers among the arguments. Managed memory lies between the words.
void countThroughHiddenPointers() {
  std::vector<unsigned*> words(48);
  for (size_t index = 0; unsigned*& word : words) {
    OK(index++ % 2 ? hipMallocManaged(&word, 2 << 20) : hipHostMalloc(&word, 2 << 20));
    *word = 0;
  }
  OK(hipMemcpyToSymbol(storedPointer, words.data(), sizeof(unsigned*)));
  countThroughVariable<<<1, 64>>>();
  countFromOne<<<1, 64>>>(words[0] - 1);
  countThroughTable<<<words.size(), 64>>>(upload(words));
  OK(hipDeviceSynchronize());
  for (unsigned* word : words) EXPECT(*word == (word == words[0] ? 3 * 64 : 64));
}

constexpr unsigned kBlocks = 4, kThreads = 96, kAll = kBlocks * kThreads;

void expectCounted(const Counters& got) {
  EXPECT(got.sum == kAll * (kAll - 1) / 2 && got.largest == kAll - 1 && got.swaps == kAll);
  EXPECT(got.last == 5 && got.wide == 1ull * kAll << 32 && got.real == kAll && got.narrow == kAll);
}

int main() {
  Counters* pinned = nullptr;
  OK(hipHostMalloc(&pinned, 2 * sizeof *pinned));
  alignas(4096) static unsigned tickets[1024];
  OK(hipHostRegister(tickets, sizeof tickets, hipHostRegisterMapped));
  for (const bool pinnedComesFirst : {true, false}) {
    Counters* onDevice = upload(std::vector<Counters>(1));
    pinned[1] = {};
    std::ranges::fill(tickets, 0);
    countInBoth<<<kBlocks, kThreads>>>(
        pinnedComesFirst ? Places{pinned + 1, onDevice} : Places{onDevice, pinned + 1}, tickets);
    OK(hipDeviceSynchronize());
    expectCounted(download(onDevice, 1)[0]);
    expectCounted(pinned[1]);
    EXPECT(tickets[0] == kAll && std::ranges::count(tickets, 1) == kAll);
  }
  countThroughHiddenPointers();
  return pass();
}
