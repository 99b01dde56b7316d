// As many blocks as the occupancy functions say really are resident, whatever limits them.
#include <hip/hip_cooperative_groups.h>

#include <string_view>

#include "check.h"

// Keeps about `Live` registers in use across a barrier of the grid, which is its own or HIP's.
template <int Live, bool IsOwnBarrier>
__global__ void meet(unsigned* arrivals, unsigned* sums) {
  extern __shared__ unsigned cells[];
  unsigned values[Live];
#pragma unroll
  for (int i = 0; i < Live; ++i) values[i] = static_cast<volatile unsigned*>(sums)[i + 1];
  if (threadIdx.x == 0) {
    cells[0] = atomicAdd(arrivals, 1);
    while (IsOwnBarrier && atomicAdd(arrivals, 0) < gridDim.x) {
    }
  }
  if constexpr (!IsOwnBarrier) cooperative_groups::this_grid().sync();
  __syncthreads();
  unsigned sum = atomicAdd(arrivals, 0) == gridDim.x && cells[0] < gridDim.x;
#pragma unroll
  for (int i = 0; i < Live; ++i) sum += values[i] * sum;
  if (threadIdx.x == 0) atomicAdd(sums, sum);
}

int runAllThatFit(void (*kernel)(unsigned*, unsigned*), int threads, size_t sharedBytes) {
  const hipDeviceProp_t device = deviceProperties();
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)));
  sharedBytes = std::min<size_t>(sharedBytes, attributes.maxDynamicSharedSizeBytes);
  int each = 0;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, sharedBytes));
  const unsigned blocks = each * device.multiProcessorCount;
  unsigned *arrivals = upload(std::vector<unsigned>(1)), *sums = upload(std::vector<unsigned>(256));
  void* arguments[] = {&arrivals, &sums};
  OK(hipLaunchCooperativeKernel(kernel, blocks, threads, arguments, sharedBytes, nullptr));
  EXPECT(download(sums, 1)[0] == blocks);
  EXPECT(hipLaunchCooperativeKernel(kernel, blocks + 1, threads, arguments, sharedBytes, nullptr) ==
         hipErrorCooperativeLaunchTooLarge);
  EXPECT(hipGetLastError() == hipErrorCooperativeLaunchTooLarge);
  return each;
}

int main() {
  if (!deviceProperties().cooperativeLaunch) {
    std::puts("This device keeps only one block resident");
    return 4;
  }
  for (const auto kernel : {meet<1, false>, meet<60, true>}) {
    for (const size_t sharedBytes : {4, 14'000, 28'160, 45'000, 75'000})
      for (const int threads : {32, 96, 256}) runAllThatFit(kernel, threads, sharedBytes);
  }
  // Only NVIDIA's driver tells a kernel's registers.
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(meet<60, true>)));
  EXPECT((attributes.numRegs > 60) ==
         std::string_view(deviceProperties().name).starts_with("NVIDIA"));
  if (attributes.numRegs != 0)
    EXPECT(runAllThatFit(meet<1, false>, 256, 4) > runAllThatFit(meet<60, true>, 256, 4));
  return pass();
}
