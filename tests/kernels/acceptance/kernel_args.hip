// Large, narrow, empty and pointer-carrying kernel arguments, captured at launch.
#include "check.h"

#include <cstdint>
#include <cstring>
struct Big {
  char tag;
  double scale;
  int v[900];
  int* out;
};  // about 3.6 KB
struct Nothing {};
struct alignas(16) Wide {
  short a;
  long long b;
};
__global__ void take(bool f, Big big, signed char c, Nothing, Wide w, unsigned short h, int slot) {
  big.v[threadIdx.x] += 1;  // each thread has a private copy
  int s = 0;
  for (int i = 0; i < 900; i++) s += big.v[i];
  big.out[slot * 32 + threadIdx.x] =
      (f ? s : -s) + big.tag + (int)big.scale + c + w.a + (int)(w.b >> 40) + h;
}
int main() {
  requireDoubles();
  const int L = 300;
  int* d;
  std::vector<int> want(L), got(L * 32);
  Big big;
  hipStream_t s;
  OK(hipMalloc(&d, got.size() * 4));
  OK(hipStreamCreate(&s));
  for (int n = 0; n < L; n++) {  // host struct is overwritten while earlier launches are queued
    int sum = 1;
    for (int i = 0; i < 900; i++) sum += big.v[i] = i * n % 1013;
    big.tag = n % 100;
    big.scale = n + 0.5;
    big.out = d;
    take<<<1, 32, 0, s>>>(n & 1, big, (signed char)-100, Nothing{}, Wide{-7, (long long)n << 40},
                          (unsigned short)65000, n);
    OK(hipGetLastError());
    want[n] = (n & 1 ? sum : -sum) + n % 100 + n - 100 - 7 + n + 65000;
  }
  memset(&big, 0xff, sizeof big);
  OK(hipMemcpy(got.data(), d, got.size() * 4, hipMemcpyDeviceToHost));
  for (int i = 0; i < L * 32; i++) EXPECT(got[i] == want[i / 32]);
  puts("PASS");
}
