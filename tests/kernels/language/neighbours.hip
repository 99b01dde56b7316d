// The accesses by which neighbouring threads become one vector on a CPU, at the edges where that
// could go wrong. It also runs with every launch tuned, which merges blocks and reorders loops.
#include <cmath>
#include <cstdint>
#include <cstring>

#include "check.h"

__device__ int threadX() { return int(blockIdx.x * blockDim.x + threadIdx.x); }

// Each thread adds its own indices, so one that runs twice, or not at all, shows.
__global__ void addIndices(unsigned* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] +=
      threadX() + (blockIdx.x << 20) + (threadIdx.y << 8) + (threadIdx.z << 16) + 1;
}

void checkIndices(dim3 grid, dim3 block) {
  const unsigned threads = block.x * block.y * block.z, count = grid.x * grid.y * grid.z * threads;
  const auto got = results(count + 1024, addIndices, grid, block);
  for (unsigned i = 0; i < got.size(); ++i) {
    const unsigned blockX = i / threads % grid.x, row = i % threads / block.x;
    const unsigned want = blockX * block.x + i % block.x + (blockX << 20) + (row % block.y << 8) +
                          (row / block.y << 16) + 1;
    EXPECT(got[i] == (i < count ? want : 0));
  }
}

__global__ void addInStrides(int* out, int count) {
  for (int i = threadX(); i < count; i += int(gridDim.x * blockDim.x)) out[i] += i + 1;
}

// The first read must not see what an earlier round wrote.
__global__ void spreadInStrides(int* out, int count) {
  const int first = out[threadX()];
  for (int i = threadX(); i < count; i += int(gridDim.x * blockDim.x)) out[i] = first + i + 1;
}

void checkStrides(int count) {
  for (const auto kernel : {addInStrides, spreadInStrides}) {
    const auto got = results(count + 4096, kernel, 10, 128, count);
    for (int i = 0; i < count + 4096; ++i) EXPECT(got[i] == (i < count ? i + 1 : 0));
  }
}

// The first lanes are inactive, with negative indices.
__global__ void shift(int* out, const int* in, int count) {
  if (const int source = threadX() - 5; source >= 0 && source < count) out[threadX()] = in[source];
}

__global__ void compareWithEdges(int* out, const int* in, int) {
  const int i = threadX();
  out[i] = in[i] * 16 + (i < 32) + 2 * (i <= 32) + 4 * (i > 47) + 8 * (48 > i - 64);
}

__global__ void stretch(int* out, const int* in, int count) {
  if (const int i = threadX(); i < count)
    out[i] = in[int(float(i) * 0.75F)] - in[i / 4 * 4 + i % 2];
}

template <class T, int kSpacing>
__global__ void mixMembers(int* out, const int* in, int count) {
  const T* members = reinterpret_cast<const T*>(in);
  const int i = threadX();
  if (i < count) out[i] = members[kSpacing * i + kSpacing - 1] * 3 + members[kSpacing * i];
}

template <class Formula>
void checkEach(void (*kernel)(int*, const int*, int), Formula want) {
  constexpr int kThreads = 640;
  std::vector<int> in(4 * kThreads);
  for (size_t i = 0; i < in.size(); ++i) in[i] = int(i * 2654435761U >> 8);
  int* onDevice = upload(in);
  for (const int count : {kThreads - 32, kThreads - 37}) {
    const auto got = results(kThreads, kernel, kThreads / 64, 64, onDevice, count);
    for (int i = 0; i < kThreads; ++i) EXPECT(got[i] == want(in.data(), i, count));
  }
  OK(hipFree(onDevice));
}

template <class T, int kSpacing>
void checkMembers() {
  checkEach(mixMembers<T, kSpacing>, [](const int* in, int i, int count) {
    T members[kSpacing];
    std::memcpy(members, reinterpret_cast<const char*>(in) + i * sizeof members, sizeof members);
    return i < count ? members[kSpacing - 1] * 3 + members[0] : 0;
  });
}

__global__ void roundAndClamp(float* out, const float* in) {
  out[threadX()] = fminf(fmaxf(rintf(in[threadX()]), -100.0F), 1e30F);
}

void checkRounding() {
  const std::vector<float> in{0.5F,        1.5F,       2.5F,       -0.5F, -1.5F,    -0.0F,
                              0.49999997F, 8388609.0F, -1000.0F,   NAN,   INFINITY, -INFINITY,
                              -99.5F,      3e30F,      4194303.5F, -2.5F};
  const auto got = results(in.size(), roundAndClamp, 1, in.size(), upload(in));
  for (size_t i = 0; i < in.size(); ++i) {
    const float want = std::fmin(std::fmax(std::rint(in[i]), -100.0F), 1e30F);
    EXPECT(got[i] == want && std::signbit(got[i]) == std::signbit(want));
  }
}

int main() {
  checkIndices({301, 2}, {128});
  checkIndices({7, 2, 2}, {24, 3, 2});
  checkIndices({259}, {1, 48, 3});
  checkIndices({5}, {7, 3});
  for (const int count : {1000, 5120, 7001}) checkStrides(count);
  checkEach(shift, [](const int* in, int i, int count) {
    return i >= 5 && i - 5 < count ? in[i - 5] : 0;
  });
  checkEach(compareWithEdges, [](const int* in, int i, int) {
    return in[i] * 16 + (i < 32) + 2 * (i <= 32) + 4 * (i > 47) + 8 * (i < 112);
  });
  checkEach(stretch, [](const int* in, int i, int count) {
    return i < count ? in[i * 3 / 4] - in[i / 4 * 4 + i % 2] : 0;
  });
  checkMembers<uint8_t, 3>();
  checkMembers<int16_t, 2>();
  checkMembers<int, 4>();
  checkRounding();
  return pass();
}
