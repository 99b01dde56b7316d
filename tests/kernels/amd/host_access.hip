// AMD's GPUs map their memory for the host, and RAJA's reductions write their first values there.
#include <algorithm>
#include <numeric>
#include <string_view>
#include <thread>

#include "check.h"

constexpr int kCount = 100'000;

__global__ void addIndex(int* values) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < kCount) values[index] += index;
}

// The words are neighbours, so the host's write must leave the kernel's alone.
__global__ void answer(volatile int* words) {
  words[0] = 1;
  __threadfence_system();
  while (words[1] == 0) {
  }
  words[2] = words[1] + words[0];
}

void checkBetweenLaunches(hipStream_t stream) {
  int* values = upload(std::vector<int>(kCount, 7));
  for (int round = 1; round <= 3; ++round) {
    values[0] = values[kCount - 1] = -round;
    addIndex<<<kCount / 256 + 1, 256, 0, stream>>>(values);
    OK(hipStreamSynchronize(stream));
    EXPECT(values[0] == -round && values[kCount - 1] == kCount - 1 - round);
    EXPECT(values[kCount / 2] == 7 + round * kCount / 2);
  }
  values[1] = 99;
  EXPECT(download(values, 3)[1] == 99);
  OK(hipMemset(values, 0, sizeof(int) * 2));
  OK(hipDeviceSynchronize());
  EXPECT(values[1] == 0 && values[2] == 13);
  values[3] = 1;
  OK(hipFree(values));
}

void checkFromThreads() {
  constexpr int kThreads = 4;
  int* values = upload(std::vector<int>(kCount, -1));
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int first = 0; first < kThreads; ++first) {
    threads.emplace_back([=] {
      for (int index = first; index < kCount; index += kThreads) values[index] += index + 1;
    });
  }
  threads.clear();
  std::vector<int> wanted(kCount);
  std::iota(wanted.begin(), wanted.end(), 0);
  EXPECT(download(values, kCount) == wanted);
}

void checkBesideKernel(hipStream_t stream) {
  volatile int* words = upload(std::vector<int>(3));
  answer<<<1, 1, 0, stream>>>(words);
  OK(hipGetLastError());
  while (words[0] == 0) std::this_thread::yield();
  words[1] = 41;
  while (words[2] == 0) std::this_thread::yield();
  EXPECT(words[2] == 42);
  OK(hipStreamSynchronize(stream));
}

int main() {
  const hipDeviceProp_t device = deviceProperties();
  if (!device.isLargeBar && !std::string_view(device.name).starts_with("NVIDIA")) {
    std::puts("Skipping: the host has no addresses for this device's memory");
    return 4;
  }
  hipStream_t created = nullptr;
  OK(hipStreamCreateWithFlags(&created, hipStreamNonBlocking));
  for (hipStream_t stream : {hipStream_t{}, created}) {
    checkBetweenLaunches(stream);
    checkBesideKernel(stream);
  }
  checkFromThreads();
  return pass();
}
