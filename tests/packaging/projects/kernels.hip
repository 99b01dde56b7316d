// Bare Clang gets these types wrong without CHIP's front-end plugin.
#include <hip/hip_runtime.h>

struct Padded {
  int first;
  long double wide;
  int last;
};

__device__ int twice(int value);

static __global__ void measure(int* out, int shift) {
  out[0] = sizeof(Padded);
  out[1] = int((__int128(1) << shift) >> 100);
  out[2] = twice(21);
}

void launch(int* out) { measure<<<1, 1>>>(out, 100); }
