// A program with only the null stream gets few of NVIDIA's hardware queues. The runtime's own work
// must still not wait behind the program's.
#include <unistd.h>

#include <csignal>

#include "check.h"

__device__ int variable = 5;

__global__ void serve(volatile int* stop) {
  while (*stop == 0) {
  }
}

static volatile int* stop;

int main() {
  const bool choseQueues = std::getenv("CUDA_DEVICE_MAX_CONNECTIONS");
  constexpr size_t kBytes = 2 << 20;
  char *onDevice = upload(std::vector<char>(kBytes)), *pinned = nullptr;
  OK(hipHostMalloc(&pinned, kBytes + sizeof(int)));
  stop = new (pinned + kBytes) int(0);
  EXPECT(choseQueues == (std::getenv("CUDA_DEVICE_MAX_CONNECTIONS") != nullptr));
  hipEvent_t event;
  OK(hipEventCreate(&event));

  serve<<<1, 1>>>(stop);
  std::signal(SIGALRM, [](int) { *stop = 1; });
  alarm(5);
  for (int round = 0; round < 3; ++round) {
    for (int copy = 0; copy < 3; ++copy) {
      OK(hipMemcpyAsync(onDevice, pinned, kBytes, hipMemcpyHostToDevice));
      OK(hipMemcpyAsync(pinned, onDevice, kBytes, hipMemcpyDeviceToHost));
    }
    OK(hipEventRecord(event));
  }
  EXPECT(*stop == 0);
  void* address = nullptr;
  OK(hipMalloc(&address, 64 << 20));
  EXPECT(*stop == 0);
  OK(hipGetSymbolAddress(&address, variable));
  EXPECT(*stop == 0);
  *stop = 1;
  EXPECT(download(static_cast<int*>(address), 1)[0] == 5);
  return pass();
}
