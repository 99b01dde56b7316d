// What programs and libraries expect of AMD's headers.
#define HIP_DISABLE_WARP_SYNC_BUILTINS 1
#include "check.h"
#define __shfl_sync(mask, value, lane, width) __shfl(value, lane, width)
#include <hip/hip_cooperative_groups.h>
hipDataType type = HIP_R_32F;
struct Shape {
  unsigned block;
};
constexpr Shape shape() { return {256}; }
__global__ __launch_bounds__(shape().block) void pick(const uint4* v, unsigned* out, int i) {
  *out = v->data[i] + N;
}
int main() {
  unsigned* out = upload(std::vector<unsigned>{1, 2, 3, 4});
  pick<<<1, 1>>>(reinterpret_cast<uint4*>(out), out, 2);
  EXPECT(download(out, 1)[0] == 1027);
  return pass();
}
