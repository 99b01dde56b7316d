// A build for a 64-wide chip, whose code takes that width for granted.
#include "check.h"
__global__ void total(int* out) {
  int sum = threadIdx.x;
  for (int step = 32; step; step /= 2) sum += __shfl_down(sum, step, 64);
  if (threadIdx.x % 64 == 0) atomicAdd(out, sum);
}
int main() {
  int* out = upload(std::vector<int>(1));
  total<<<2, 256>>>(out);
  EXPECT(download(out, 1)[0] == 255 * 256);
  return pass();
}
