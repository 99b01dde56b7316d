// The host and a running kernel see each other's writes to registered memory, wherever it lies.
#include <unistd.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "check.h"

struct Box {
  volatile int* words;
  int last;
};

__global__ void answer(Box box) {
  box.words[box.last] = 1;
  __threadfence_system();
  while (box.words[0] == 0) {
  }
  box.words[box.last] = box.words[0] + 1;
}

static void shakeHands(int* words, int count) {
  void* onDevice;
  hipPointerAttribute_t attributes;
  OK(hipPointerGetAttributes(&attributes, words));
  OK(hipHostGetDevicePointer(&onDevice, words, 0));
  EXPECT(onDevice == words && attributes.devicePointer == words);
  volatile int *first = words, *last = words + count - 1;
  *first = 0;
  *last = 0;
  answer<<<1, 1>>>({words, count - 1});
  OK(hipGetLastError());
  for (int i = 0; i < 60'000 && *last == 0; ++i) usleep(1000);
  EXPECT(*last == 1);
  *first = 41;
  OK(hipDeviceSynchronize());
  EXPECT(*last == 42);
}

static void copyBothWays(int* words, int count) {
  std::iota(words, words + count, 5);
  int* device = upload(std::vector<int>(count));
  OK(hipMemcpyAsync(device, words, count * sizeof(int), hipMemcpyHostToDevice));
  OK(hipMemsetAsync(words, 0, count * sizeof(int)));
  OK(hipMemcpyAsync(words, device, count * sizeof(int), hipMemcpyDeviceToHost));
  OK(hipFree(device));
  for (int i = 0; i < count; ++i) EXPECT(words[i] == 5 + i);
}

static void checkRange(int* words, int count) {
  words[1] = 77;
  OK(hipHostRegister(words, count * sizeof(int), hipHostRegisterMapped));
  EXPECT(words[1] == 77);
  copyBothWays(words, count);
  shakeHands(words, count);
  OK(hipHostUnregister(words));
  EXPECT(words[1] == 6 && words[count - 1] == 42);
}

// Two ranges share a page with each other, and with a variable that another thread keeps changing.
static void checkNeighbours() {
  alignas(4096) static int pages[4096];
  int *low = pages + 100, *high = pages + 1500;
  volatile int& between = pages[1400];
  std::atomic<bool> isDone = false;
  std::thread writer([&] {
    for (int count = 0; !isDone; between = ++count) EXPECT(between == count);
  });
  OK(hipHostRegister(low, 1200 * sizeof(int), 0));
  OK(hipHostRegister(high, 2000 * sizeof(int), 0));
  shakeHands(low, 1200);
  OK(hipHostUnregister(low));
  shakeHands(high, 2000);
  copyBothWays(high, 2000);
  OK(hipHostUnregister(high));
  isDone = true;
  writer.join();
}

int main() {
  alignas(4096) static int wholePage[1024];
  checkRange(wholePage, 1024);
  int onStack[32];
  checkRange(onStack, 32);
  // The allocator gives the large ones new pages at the same address.
  for (const int count : {10, 3000, 10 << 20, 10 << 20})
    checkRange(std::vector<int>(count).data(), count);
  checkNeighbours();
  return pass();
}
