// Built with -fgpu-default-stream=per-thread: the default stream no longer waits for the others.
#include <unistd.h>

#include "check.h"

__global__ void store(int* out, int value) { *out = value; }

int main() {
  alarm(120);
  int* gate = upload(std::vector<int>(1));
  int* value = upload(std::vector<int>(1));
  hipStream_t blocking;
  OK(hipStreamCreate(&blocking));
  OK(hipStreamWaitValue32(blocking, gate, 1, hipStreamWaitValueEq));
  store<<<1, 1>>>(value, 5);
  EXPECT(download(value, 1)[0] == 5);
  EXPECT(hipStreamQuery(blocking) == hipErrorNotReady);
  store<<<1, 1>>>(gate, 1);
  OK(hipStreamSynchronize(blocking));
  return pass();
}
