// Blocks of up to 1,024 threads run on every device, whatever their kernel does. Where a driver
// allows fewer, each of its work-items runs several threads.
#include "check.h"

__device__ unsigned place() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ unsigned count() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ unsigned& resultIn(unsigned* out) { return out[blockIdx.x * count() + place()]; }

__global__ void coordinates(unsigned* out) {
  resultIn(out) += threadIdx.x << 20 | threadIdx.y << 10 | threadIdx.z;
}

// A flag, a float, a pointer and a local array all live across barriers in a loop.
__global__ void rotate(unsigned* out, unsigned rounds) {
  extern __shared__ unsigned ring[];
  unsigned history[5] = {}, value = place();
  const bool isOdd = value % 2;
  const float half = static_cast<float>(value) / 2;
  unsigned* next = &ring[(place() + 1) % count()];
  for (unsigned round = 0; round < rounds; ++round) {
    ring[place()] = value;
    __syncthreads();
    history[(round + value) % 5] += value;
    value = *next;
    __syncthreads();
  }
  resultIn(out) = value + history[rounds % 5] + (isOdd ? static_cast<unsigned>(half * 2) : 0);
}

unsigned rotated(unsigned thread, unsigned threads, unsigned rounds) {
  unsigned history[5] = {};
  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned value = (thread + round) % threads;
    history[(round + value) % 5] += value;
  }
  return (thread + rounds) % threads + history[rounds % 5] + (thread % 2 ? thread : 0);
}

__global__ void sumByWarps(unsigned* out) {
  __shared__ unsigned total;
  if (place() == 0) total = 0;
  __syncthreads();
  unsigned sum = place();
  for (unsigned step = 16; step > 0; step /= 2) {
    const unsigned other = __shfl_down(sum, step);
    if (place() % 32 + step < 32 && place() + step < count()) sum += other;
  }
  const unsigned lanes = __popcll(__ballot(true));
  if (place() % 32 == 0) atomicAdd(&total, sum + lanes);
  if (place() % 3 == 1) return;
  const unsigned left = __syncthreads_count(true);
  resultIn(out) = total + left;
}

// The first warp waits for the last thread, with no barrier between.
__global__ void awaitLast(unsigned* out) {
  unsigned* last = &out[(blockIdx.x + 1) * count() - 1];
  if (place() == count() - 1) atomicExch(last, 7);
  if (place() >= 32) return;
  while (atomicAdd(last, 0) == 0) {
  }
  resultIn(out) = 1;
}

void testShape(dim3 block) {
  constexpr unsigned kBlocks = 2, kRounds = 7;
  const unsigned threads = block.x * block.y * block.z, all = kBlocks * threads;
  const auto places = results(all, coordinates, kBlocks, block);
  const auto sums = results(all, sumByWarps, kBlocks, block);
  const auto waits = results(all, awaitLast, kBlocks, block);
  unsigned* out = upload(std::vector<unsigned>(all));
  rotate<<<kBlocks, block, threads * sizeof(unsigned)>>>(out, kRounds);
  const auto rotations = download(out, all);
  const unsigned total = threads * (threads + 1) / 2 + threads - (threads + 1) / 3;
  for (unsigned i = 0; i < all; ++i) {
    const unsigned t = i % threads;
    EXPECT(places[i] == (t % block.x << 20 | t / block.x % block.y << 10 | t / block.x / block.y));
    EXPECT(sums[i] == (t % 3 == 1 ? 0 : total));
    EXPECT(waits[i] == (t < 32 ? 1 : t == threads - 1 ? 7 : 0));
    EXPECT(rotations[i] == rotated(t, threads, kRounds));
  }
}

int main() {
  EXPECT(deviceProperties().maxThreadsPerBlock == 1024);
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(rotate)));
  EXPECT(attributes.maxThreadsPerBlock == 1024);
  for (const dim3 block : {dim3(1024), dim3(32, 32), dim3(13, 7, 11), dim3(513)}) testShape(block);
  return pass();
}
