// Shuffle widths, and warp operations under divergence with partial masks.
#include "check.h"

#include <cstdint>
#include <cstring>
typedef unsigned long long u64;
constexpr int T = 128, K = 7;
__global__ void lanes(u64* out) {
  int t = threadIdx.x, lane = t % warpSize;
  u64* r = out + K * t;
  u64 all = warpSize == 64 ? ~0ull : 0xffffffffull;
  r[0] = __shfl_sync(all, t, 11, 8);  // source lane wraps inside each group of 8
  r[1] = __shfl_up_sync(all, t, 3, 16);
  r[2] = __shfl_down_sync(all, (1ull << 40) + t, 2, 4);
  r[3] = __shfl_xor_sync(all, t, 5, 8);
  u64 third = __ballot_sync(all, lane % 3 == 0);
  r[4] = third;
  r[5] = r[6] = 0;
  if (lane % 3 == 0) {  // only these lanes take part
    r[5] = __shfl_sync(third, t * 10, 27 - lane % 30);
    r[6] = __ballot_sync(third, lane & 1);
  }
}
int main() {
  hipDeviceProp_t p;
  OK(hipGetDeviceProperties(&p, 0));
  int W = p.warpSize;
  EXPECT(W == 32 || W == 64);
  u64 *d, h[K * T], third = 0;
  OK(hipMalloc(&d, sizeof h));
  lanes<<<1, T>>>(d);
  OK(hipGetLastError());
  OK(hipMemcpy(h, d, sizeof h, hipMemcpyDeviceToHost));
  for (int l = 0; l < W; l += 3) third |= 1ull << l;
  for (u64 t = 0; t < T; t++) {
    u64 *r = h + K * t, l = t % W;
    EXPECT(r[0] == t / 8 * 8 + 3);
    EXPECT(r[1] == (t % 16 < 3 ? t : t - 3));
    EXPECT(r[2] == (1ull << 40) + (t % 4 < 2 ? t + 2 : t));
    EXPECT(r[3] == (t ^ 5));
    EXPECT(r[4] == third);
    EXPECT(r[5] == (l % 3 ? 0 : (t - l + 27 - l % 30) * 10));
    EXPECT(r[6] == (l % 3 ? 0 : third & 0xaaaaaaaaaaaaaaaaull));
  }
  puts("PASS");
}
