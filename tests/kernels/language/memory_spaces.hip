// Shared, private and global memory, also through pointers that may be any of them.
#include "check.h"

__device__ __attribute__((noinline)) float* dynamicFloats() {
  extern __shared__ float floats[];
  return floats;
}

__global__ void mixShared(int* out) {
  __shared__ char before[3];  // leaves the end of static memory misaligned
  extern __shared__ int4 quads[];
  const unsigned t = threadIdx.x;
  if (t < 3) before[t] = static_cast<char>(t + 1);
  quads[t] = make_int4(t, 2 * t, 3 * t, __float_as_int(t * 0.5f));
  __syncthreads();
  const unsigned other = blockDim.x - 1 - t;
  out[t] = quads[other].z + before[t % 3] + static_cast<int>(dynamicFloats()[4 * other + 3] * 2) +
           static_cast<int>(reinterpret_cast<size_t>(quads + t) % 16) * 1000;
}

void testDynamicShared() {
  const int threads = 100;
  int* out = upload(std::vector<int>(threads));
  mixShared<<<1, threads, threads * sizeof(int4)>>>(out);
  const auto got = download(out, threads);
  for (int t = 0; t < threads; ++t) EXPECT(got[t] == 4 * (threads - 1 - t) + t % 3 + 1);
}

__global__ void chooseSpace(int* out, int* global) {
  __shared__ int shared[64];
  int own[2] = {0, 0};
  const unsigned t = threadIdx.x;
  shared[t] = 0;
  int* volatile choices[] = {global + t, shared + t, own + t % 2};
  int* chosen = choices[t % 3];
  *chosen = 5;
  atomicAdd(choices[t % 2], 2);
  out[t] = global[t] + 100 * shared[t] + 10000 * own[t % 2];
}

void testGenericPointers() {
  const auto got = results(64, chooseSpace, 1, 64, upload(std::vector<int>(64)));
  const int weights[] = {1, 100, 10000};
  for (int t = 0; t < 64; ++t) EXPECT(got[t] == 5 * weights[t % 3] + 2 * weights[t % 2]);
}

struct Node {
  const Node* next;
  int value;
};

__global__ void sumList(int* out, const Node* node) {
  for (; node; node = node->next) *out += node->value;
}

void testPointerChasing() {
  const Node* head = nullptr;
  for (int i = 1; i <= 20; ++i) head = upload(std::vector<Node>{{head, i}});
  EXPECT(results(1, sumList, 1, 1, head)[0] == 210);
}

struct Record {
  short tags[5];
  long total;
  char tail[0];
};

__host__ __device__ void moveBytes(unsigned char* out, const unsigned char* in, int size) {
  unsigned char own[200];
  memset(own, 0xab, sizeof own);
  memcpy(own + 3, in, size);
  memmove(own + 10, own, size);
  memmove(own, own + 7, size + 1);
  Record records[4] = {};
  memcpy(&records[size % 4], own, sizeof(Record));
  records[(size + 1) % 4] = records[size % 4];
  memcpy(out, own, sizeof own);
  memcpy(out + sizeof own, records, sizeof records);
  memset(out + 150, size, size % 7);
}

constexpr int kMoved = 200 + 4 * sizeof(Record);

__global__ void moveBytesOnDevice(unsigned char* out, const unsigned char* in) {
  moveBytes(out + threadIdx.x * kMoved, in, threadIdx.x * 3);
}

void testMemoryFunctions() {
  std::vector<unsigned char> in(200), want(40 * kMoved);
  for (int i = 0; i < 200; ++i) in[i] = i;
  for (int t = 0; t < 40; ++t) moveBytes(&want[t * kMoved], in.data(), t * 3);
  const auto got = results(want.size(), moveBytesOnDevice, 1, 40, upload(in));
  // A copied struct need not keep its padding.
  for (size_t i = 0; i < want.size(); ++i) {
    const int inRecord = static_cast<int>(i % kMoved) - 200;
    EXPECT(got[i] == want[i] || (inRecord >= 0 && inRecord % sizeof(Record) / 2 - 5 < 3));
  }
}

// A value that was loaded stays the same, whatever happens to the memory afterwards.
__global__ void keepAcrossLoop(int* out, int* cells, const int* steps, int count) {
  const int before = cells[threadIdx.x];
  for (int i = 0; i < count; ++i) cells[threadIdx.x] += steps[i];
  out[threadIdx.x] = cells[threadIdx.x] * 100 + before;
}

__global__ void keepAcrossBarrier(int* out, int* cells) {
  const int other = cells[threadIdx.x ^ 1];
  __syncthreads();
  cells[threadIdx.x] = 0;
  __syncthreads();
  out[threadIdx.x] = other;
}

void testLoadedValuesLast() {
  int* cells = upload(std::vector<int>{1, 2});
  EXPECT(results(2, keepAcrossLoop, 1, 2, cells, upload(std::vector<int>{3, 4}), 2) ==
         (std::vector<int>{801, 902}));
  EXPECT(results(2, keepAcrossBarrier, 1, 2, cells) == (std::vector<int>{9, 8}));
}

// The last block to finish sees what all the others wrote.
__device__ unsigned finishedBlocks;
__global__ void sumByLastBlock(unsigned* out, volatile unsigned* parts) {
  parts[blockIdx.x] = blockIdx.x + 1;
  __threadfence();
  if (atomicAdd(&finishedBlocks, 1u) != gridDim.x - 1) return;
  for (unsigned i = 0; i < gridDim.x; ++i) *out += parts[i];
}

void testFences() {
  EXPECT(results(1, sumByLastBlock, 1000, 1, upload(std::vector<unsigned>(1000)))[0] == 500500);
}

__global__ void fillShared(int* out, unsigned count) {
  __shared__ int before[4];
  extern __shared__ int cells[];
  before[threadIdx.x % 4] = 1;
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) cells[i] = static_cast<int>(i);
  __syncthreads();
  out[threadIdx.x] = cells[count - 1 - threadIdx.x] + before[threadIdx.x % 4];
}

// Up to all that the device reports, and on both sides of where NVIDIA's driver stops.
void testLargeShared() {
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(fillShared)));
  const size_t most = attributes.maxDynamicSharedSizeBytes;
  // Intel's GPU driver counts it in KiB.
  const size_t left = deviceProperties().sharedMemPerBlock - 16;
  EXPECT(most == left || most == left / 1024 * 1024);
  int* out = upload(std::vector<int>(64));
  for (const size_t wanted :
       {size_t{49'056}, size_t{49'088}, size_t{49'120}, size_t{49'136}, most}) {
    const size_t bytes = std::min(wanted, most);
    fillShared<<<3, 64, bytes>>>(out, bytes / 4);
    EXPECT(download(out, 64)[5] == static_cast<int>(bytes / 4 - 5));
  }
}

// All that an H100 has for a block.
constexpr unsigned kMostStaticCells = ((227 << 10) - 32) / sizeof(int);

__global__ void fillStaticShared(int* out) {
  __shared__ int cells[kMostStaticCells];
  for (unsigned i = threadIdx.x; i < kMostStaticCells; i += blockDim.x)
    cells[i] = static_cast<int>(i);
  __syncthreads();
  out[threadIdx.x] = cells[kMostStaticCells - 1 - threadIdx.x];
}

void testLargeStaticShared() {
  int* out = upload(std::vector<int>(64));
  fillStaticShared<<<3, 64>>>(out);
  if (deviceProperties().sharedMemPerBlock < kMostStaticCells * sizeof(int))
    EXPECT(hipGetLastError() == hipErrorInvalidValue);
  else
    EXPECT(download(out, 64)[5] == static_cast<int>(kMostStaticCells) - 6);
}

__constant__ char oddLength[3] = {1, 2, 3};
__constant__ int numbers[8] = {1, 2, 3, 4, 5, 6, 7, 8};

__global__ void readAsVector(int* out, int index) {
  const int4 four = reinterpret_cast<const int4*>(numbers)[index];
  *out = four.x + four.y + four.z + four.w + oddLength[index] +
         static_cast<int>(reinterpret_cast<size_t>(numbers) % 16);
}

int main() {
  EXPECT(results(1, readAsVector, 1, 1, 1)[0] == 28);
  testLargeShared();
  testLargeStaticShared();
  testDynamicShared();
  testGenericPointers();
  testPointerChasing();
  testMemoryFunctions();
  testLoadedValuesLast();
  testFences();
  return pass();
}
