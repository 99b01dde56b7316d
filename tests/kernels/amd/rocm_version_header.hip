// A program that chooses its code by the macros of ROCm's version header.
#include <rocm-core/rocm_version.h>
#include "check.h"
__global__ void k(int* o) { *o = ROCM_VERSION_MAJOR * 100 + ROCM_VERSION_MINOR; }
int main() {
  int* d = upload(std::vector<int>(1));
  k<<<1, 1>>>(d);
  EXPECT(download(d, 1)[0] >= 600);
  return pass();
}
