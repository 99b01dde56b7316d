// Reconvergence, lockstep, waits and locks hold across calls that are not inlined.
#include "check.h"

#define CALLED __device__ __attribute__((noinline))

// Lanes recurse to different depths, and then act together in the top frame.
CALLED int descend(int depth, int* out) {
  __shared__ int cells[64];
  int sum = 1;
  for (int i = 0; i < depth; ++i) sum += descend(i, nullptr) % 3;
  if (!out) return sum;
  const int lanes = __popcll(__ballot(1));
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  *out = 100 * lanes + cells[63 - threadIdx.x];
  return sum;
}
__global__ void afterRecursion(int* out) {
  descend(threadIdx.x % 3 + threadIdx.x / 32, out + threadIdx.x);
}

// Nothing recurses, but a virtual function that calls another might.
struct Step {
  __device__ virtual int apply(int x) const { return 2 * x; }
};
struct Sum : Step {
  __device__ explicit Sum(const Step* first) : first(first) {}
  __device__ int apply(int x) const override {
    if (x % 2) x = first->apply(x);
    for (int flip = 16; flip > 0; flip /= 2) x += __shfl_xor(x, flip);
    return x;
  }
  const Step* first;
};
CALLED int apply(const Step* step, int x) { return step->apply(x); }
__global__ void afterVirtualCall(int* out) {
  const Step twice;
  const Sum sum(&twice);
  out[threadIdx.x] = apply(&sum, threadIdx.x % 32) + apply(&twice, 1);
}

CALLED int& at(int* cells, int i) { return cells[i]; }
__global__ void throughReturnedPointer(int* out) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  cells[t] = -1;
  __syncthreads();
  at(cells, t) = t;
  out[t] = at(cells, t ^ 16);
}

struct Mailbox {
  int* flag;
  int seen;
};
CALLED void refresh(Mailbox& box) { box.seen = atomicAdd(box.flag, 0); }
CALLED void await(Mailbox& box) {
  do refresh(box);
  while (!box.seen);
}
__global__ void waitByReference(int* out) {
  Mailbox box{out, 0};
  if (threadIdx.x < 32) await(box);
  if (threadIdx.x == 63) atomicExch(out, 7);
  if (threadIdx.x == 0) out[1] = box.seen;
}

// The lock's address is read from memory, once to take it and once to release it.
struct Guard {
  CALLED explicit Guard(int* lock) : lock(lock) {
    while (atomicCAS(this->lock, 0, 1) != 0) {
    }
    __threadfence();
  }
  CALLED ~Guard() {
    __threadfence();
    atomicExch(lock, 0);
  }
  int* lock;
};
__global__ void lockInLoop(int* out, int* const* lock) {
  volatile int* total = out;
  for (unsigned i = 0; i <= threadIdx.x % 3; ++i) {
    const Guard guard(*lock);
    *total = *total + 1;
  }
}

int main() {
  const auto recursed = results(64, afterRecursion, 1, 64);
  const auto swapped = results(64, throughReturnedPointer, 1, 64);
  for (int t = 0; t < 64; ++t) EXPECT(recursed[t] == 3263 - t && swapped[t] == (t ^ 16));
  EXPECT(results(64, afterVirtualCall, 1, 64) == std::vector<int>(64, 754));
  EXPECT(results(2, waitByReference, 1, 64)[1] == 7);
  EXPECT(results(1, lockInLoop, 1, 45, upload(std::vector{upload(std::vector{0})}))[0] == 90);
  return pass();
}
