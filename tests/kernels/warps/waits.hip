// A thread waits for another of its block: in another warp, and in its own.
#include "check.h"

enum Form {
  kSemaphore,
  kTestAndClear,
  kFencedLoad,
  kMaximum,
  kRoundRobin,
  kTwoEntries,
  kBounded,
  kCountedPolls
};

template <Form How>
__device__ bool await(int* flags, int salt) {
  if (How == kSemaphore)
    while (atomicSub(flags, 1) <= 0) atomicAdd(flags, 1);
  if (How == kTestAndClear)
    while ((atomicAnd(flags, ~1) & 1) == 0) continue;
  if (How == kFencedLoad)
    while (*flags == 0) __threadfence();
  if (How == kMaximum)
    while (atomicMax(flags, -salt) == 0) continue;
  if (How == kRoundRobin)
    for (int i = salt; atomicAdd(&flags[i % 4], 0) == 0;) ++i;
  if (How == kTwoEntries) {
    if (salt % 2) goto second;
    while (atomicAdd(flags + 1, 0) == 0) {
    second:
      if (atomicOr(flags, 0) != 0) break;
    }
  }
  if (How == kCountedPolls) {
    while (atomicAdd(flags + 1, 1) < 10'000'000)
      if (atomicAdd(flags, 0) != 0) return true;
    return false;
  }
  if (How != kBounded) return true;
  for (int tries = 0; tries < 10'000'000; ++tries)
    if (*static_cast<volatile int*>(flags)) return true;
  return false;
}

template <Form How>
__global__ void handOver(int* out, unsigned waiter, unsigned setter) {
  if (threadIdx.x == waiter)
    out[4] = await<How>(out, setter);
  else if (threadIdx.x == setter)
    atomicAdd(out, 1);
}

template <Form... Forms>
void testForms() {
  for (auto kernel : {handOver<Forms>...}) {
    EXPECT(results(5, kernel, 1, 128, 0, 127)[4] == 1);
    EXPECT(results(5, kernel, 1, 128, 100, 2)[4] == 1);
    EXPECT(results(5, kernel, 1, 128, 3, 4)[4] == 1);
  }
}

// A fence orders shared memory against a flag in global memory, and the reverse.
__global__ void relay(int* out, int* flags, volatile int* boxes) {
  __shared__ volatile int note;
  __shared__ int back;
  const int block = blockIdx.x;
  if (threadIdx.x == 0) note = 0, back = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    note = 100 + block;
    __threadfence();
    atomicExch(&flags[block], 1);
    while (atomicAdd(&back, 0) == 0) continue;
    __threadfence_block();
    out[block] = boxes[block];
  } else if (threadIdx.x == 0) {
    while (atomicAdd(&flags[block], 0) == 0) continue;
    __threadfence();
    boxes[block] = 2 * note;
    __threadfence_block();
    atomicExch(&back, 1);
  }
}

// Each warp waits for the next, shares what it got by a shuffle, and meets the rest at a barrier.
__global__ void passDownWarps(int* out, unsigned count) {
  __shared__ volatile int totals[5];
  const int t = threadIdx.x, warp = t / 32;
  if (t < 5) totals[t] = t == 4;
  __syncthreads();
  int total = 0;
  if (t % 32 == 3)
    while ((total = totals[warp + 1]) == 0) continue;
  total = __shfl(total, 3) + __popcll(__activemask());
  if (t % 32 == 0) totals[warp] = total;
  if (threadIdx.x >= count) return;
  __syncthreads();
  out[t] = totals[0] + total;
}

enum Lock { kDoneFlag, kBitLock, kPlainSpin, kTicket };

template <Lock How>
__global__ void countUnderLock(int* out, int rounds) {
  volatile int* total = out + 2;
  const int one = How == kDoneFlag ? __shfl_xor(1, 1) : 1;
  const auto add = [&] {
    __threadfence();
    *total = *total + one;
    __threadfence();
  };
  for (int round = 0; round < rounds; ++round) {
    if (How == kPlainSpin) {
      while (atomicCAS(out, 0, 1) != 0) continue;
      add();
      atomicExch(out, 0);
    } else if (How == kTicket) {
      const int ticket = atomicAdd(out, 1);
      while (atomicAdd(out + 1, 0) != ticket) continue;
      add();
      atomicAdd(out + 1, 1);
    } else {
      for (bool done = false; !done;) {
        if ((How == kBitLock ? atomicOr(out, 1) : atomicCAS(out, 0, 1)) != 0) continue;
        add();
        atomicExch(out, 0);
        done = true;
      }
    }
  }
}

// The lane that holds the lock calls a warp operation, which cannot wait for the others.
__global__ void lockInSharedMemory(int* out) {
  __shared__ int lock;
  __shared__ volatile int total;
  lock = 0;
  total = 0;
  __syncthreads();
  for (bool done = false; !done;) {
    if (atomicCAS(&lock, 0, 1) != 0) continue;
    total = total + __popcll(__activemask());
    __threadfence_block();
    atomicExch(&lock, 0);
    done = true;
  }
  __syncthreads();
  out[threadIdx.x] = total;
}

// The lanes leave the lock one by one, and must be together again for the vote.
__global__ void voteAfterLock(unsigned* out) {
  __shared__ int lock;
  __shared__ volatile int total;
  lock = 0;
  total = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  total = total + 1;
  __threadfence_block();
  atomicExch(&lock, 0);
  const unsigned lanes = __popcll(__ballot(1));
  __syncthreads();
  out[threadIdx.x] = 100 * total + lanes;
}

// The first loop's exit depends on a lock, but no lane leaves that loop while it holds one.
__global__ void voteBetweenLocks(unsigned* out, int* locks, int skips) {
  const auto takeTicket = [&](int* lock) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    __threadfence();
    const int ticket = lock[2]++;
    __threadfence();
    atomicExch(lock, 0);
    return ticket;
  };
  while (takeTicket(locks + threadIdx.x % 2) < skips) continue;
  const unsigned lanes = __popcll(__ballot(1));
  takeTicket(locks + threadIdx.x / 32);
  out[threadIdx.x] = lanes;
}

// The poll is an atomic that writes, but it takes no lock, so the last store does not release one.
__global__ void voteAfterFlag(unsigned* out, int* lock, unsigned count) {
  __shared__ unsigned ready, spare;
  ready = 0;
  __syncthreads();
  if (threadIdx.x == 37) atomicExch(&ready, 1);
  while (atomicAnd(&ready, 1) == 0) continue;
  if (threadIdx.x % 2) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    atomicExch(lock, 0);
  }
  unsigned* anywhere = threadIdx.x < count ? out + threadIdx.x : &spare;
  *anywhere = __popcll(__ballot(1));
}

// A triangular solve with no barrier, in which each thread needs the one after it.
__global__ void solveInChain(int* out, volatile int* ready) {
  volatile int* x = out;
  const int i = threadIdx.x, last = blockDim.x - 1;
  for (bool done = false; !done;) {
    if (i != last && !ready[i + 1]) continue;
    x[i] = i == last ? 1 : x[i + 1] + 1;
    __threadfence();
    ready[i] = 1;
    done = true;
  }
}

// Each block waits for the one before it in the grid, and counts its own visits.
__global__ void visitInOrder(volatile int* visits) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int visit = visits[block] + 1;
  while (block > 0 && visits[block - 1] < visit) continue;
  visits[block] = visit;
}

// On a CPU, launches overlap in two streams, of which the second replays a graph.
void testOrderOfBlocks() {
  constexpr int kLaunches = 6, kBlocks = 4 * 3 * 2;
  // The simulated GPU keeps the order only of one row of blocks, and of one kernel at a time.
  const bool isCpu = deviceProperties().pageableMemoryAccess;
  const dim3 grid = isCpu ? dim3(4, 3, 2) : dim3(kBlocks);
  int* visits[2];
  hipStream_t streams[2];
  for (int*& counts : visits) counts = upload(std::vector<int>(kBlocks));
  for (hipStream_t& stream : streams) OK(hipStreamCreate(&stream));
  const auto launch = [&](int i) { visitInOrder<<<grid, 1, 0, streams[i]>>>(visits[i]); };
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(streams[1], hipStreamCaptureModeGlobal));
  launch(1);
  OK(hipStreamEndCapture(streams[1], &graph));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  const auto separate = [&] {
    if (!isCpu) OK(hipDeviceSynchronize());
  };
  for (int round = 0; round < kLaunches; ++round) {
    launch(0);
    separate();
    OK(hipGraphLaunch(executable, streams[1]));
    separate();
  }
  for (const int* counts : visits)
    EXPECT(download(counts, kBlocks) == std::vector(kBlocks, kLaunches));
}

int main() {
  testOrderOfBlocks();
  testForms<kSemaphore, kTestAndClear, kFencedLoad, kMaximum, kRoundRobin, kTwoEntries, kBounded,
            kCountedPolls>();
  const std::vector<int> zeros(64);
  const auto relayed = results(64, relay, 64, 64, upload(zeros), upload(zeros));
  for (int block = 0; block < 64; ++block) EXPECT(relayed[block] == 200 + 2 * block);
  const auto passed = results(100, passDownWarps, 1, 128, 100);
  for (int t = 0; t < 100; ++t) EXPECT(passed[t] == 129 + 129 - t / 32 * 32);

  for (auto kernel : {countUnderLock<kDoneFlag>, countUnderLock<kBitLock>,
                      countUnderLock<kPlainSpin>, countUnderLock<kTicket>})
    EXPECT(results(3, kernel, 1, dim3(16, 4), 2)[2] == 128);
  EXPECT(results(64, lockInSharedMemory, 1, 64) == std::vector<int>(64, 64));
  EXPECT(results(64, voteAfterLock, 1, 64) == std::vector<unsigned>(64, 6432));
  EXPECT(results(64, voteBetweenLocks, 1, 64, upload(zeros), 40) == std::vector<unsigned>(64, 32));
  EXPECT(results(64, voteAfterFlag, 1, 64, upload(zeros), 64) == std::vector<unsigned>(64, 32));
  EXPECT(results(64, solveInChain, 1, 64, upload(zeros))[0] == 64);
  return pass();
}
