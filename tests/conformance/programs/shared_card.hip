// Two processes race to fill one card. Each gets a clean error, and keeps what it was given.
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <string_view>

#include "check.h"

__global__ void addOne(unsigned char* byte) { ++*byte; }

static pthread_barrier_t* makeBarrierForTwo() {
  auto* barrier = static_cast<pthread_barrier_t*>(mmap(nullptr, sizeof(pthread_barrier_t),
                                                       PROT_READ | PROT_WRITE,
                                                       MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  pthread_barrierattr_t attributes;
  pthread_barrierattr_init(&attributes);
  pthread_barrierattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_barrier_init(barrier, &attributes, 2);
  return barrier;
}

int main() {
  pthread_barrier_t* const barrier = makeBarrierForTwo();
  const pid_t child = fork();
  alarm(60);  // in case the other one fails before a barrier
  const hipDeviceProp_t device = deviceProperties();
  if (!std::string_view(device.name).starts_with("NVIDIA")) {
    if (child) std::puts("Other drivers let processes overcommit the device's memory");
    return 4;
  }
  addOne<<<1, 1>>>(upload(std::vector<unsigned char>(1)));
  OK(hipDeviceSynchronize());
  pthread_barrier_wait(barrier);

  const size_t bytes = device.totalGlobalMem / 50;
  std::vector<unsigned char*> blocks;
  unsigned char* block = nullptr;
  while (hipMalloc(&block, bytes) == hipSuccess) {
    OK(hipMemset(block, 2 * blocks.size() + (child == 0), bytes));
    blocks.push_back(block);
  }
  EXPECT(hipGetLastError() == hipErrorOutOfMemory && !block);
  pthread_barrier_wait(barrier);

  for (size_t i = 0; i < blocks.size(); ++i) {
    addOne<<<1, 1>>>(blocks[i] + bytes - 1);
    const std::vector<unsigned char> end = download(blocks[i] + bytes - 2, 2);
    EXPECT(end[0] == 2 * i + (child == 0) && end[1] == end[0] + 1);
  }
  int status = 0;
  if (child) EXPECT(waitpid(child, &status, 0) == child && status == 0);
  return pass();
}
