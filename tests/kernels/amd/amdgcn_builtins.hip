// AMD built-ins that portable libraries call under __HIPCC__: wrapping atomics.
#include "check.h"
__global__ void wrap(unsigned* p) {
  __builtin_amdgcn_atomic_inc32(p, 6u, __ATOMIC_RELAXED, "agent");
  __builtin_amdgcn_atomic_dec32(p + 1, 9u, __ATOMIC_RELAXED, "workgroup");
}
int main() {
  unsigned* d = upload(std::vector<unsigned>{0, 0});
  wrap<<<1, 45>>>(d);
  EXPECT((download(d, 2) == std::vector<unsigned>{3, 5}));
  return pass();
}
