// Device malloc and new: per thread, under divergence, outliving the kernel.
#include "check.h"

#include <unistd.h>
#include <cstdint>
#include <cstring>
constexpr int N = 256;
__global__ void grab(int** slots) {
  int t = blockIdx.x * blockDim.x + threadIdx.x, n = 1 + t % 13;
  int* p = t % 3 == 0 ? nullptr : t % 3 == 1 ? (int*)malloc(n * sizeof(int)) : new int[n];
  if (p)
    for (int i = 0; i < n; i++) p[i] = t * 100 + i;
  slots[t] = p;
}
__global__ void release(int** slots, int* sums) {  // a different thread frees it
  int t = N - 1 - (blockIdx.x * blockDim.x + threadIdx.x), *p = slots[t], s = 0;
  if (!p) {
    sums[t] = -1;
    return;
  }
  for (int i = 0; i <= t % 13; i++) s += p[i];
  sums[t] = s;
  if (t % 3 == 1)
    free(p);
  else
    delete[] p;
}
int main() {
  alarm(120);
  int **slots, *d, h[N];
  OK(hipMalloc(&slots, N * sizeof(int*)));
  OK(hipMalloc(&d, sizeof h));
  for (int round = 0; round < 5; round++) {
    grab<<<N / 64, 64>>>(slots);
    release<<<N / 64, 64>>>(slots, d);
    OK(hipGetLastError());
    OK(hipMemcpy(h, d, sizeof h, hipMemcpyDeviceToHost));
    for (int t = 0; t < N; t++) {
      int n = 1 + t % 13;
      EXPECT(h[t] == (t % 3 ? t * 100 * n + n * (n - 1) / 2 : -1));
    }
  }
  puts("PASS");
}
