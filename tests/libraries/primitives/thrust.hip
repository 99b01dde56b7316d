// rocThrust's algorithms agree with the C++ library's, on a size that fills no block.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "check.h"

#if defined(__HIP_PLATFORM_AMD__) != defined(__CHIP_AMD_TARGET) || \
    defined(__AMDGCN_WAVEFRONT_SIZE) != defined(__CHIP_AMD_TARGET)
#error "the macros that upstream's headers are shown have reached the program"
#endif

template <class T>
std::vector<T> onHost(const thrust::device_vector<T>& values) {
  return download(values.data().get(), values.size());
}

int main() {
  std::mt19937 random(1);
  std::vector<int> values(20011);
  for (int& value : values) value = int(random() % 2001) - 1000;
  thrust::device_vector<int> device(values.begin(), values.end());

  EXPECT(thrust::reduce(device.begin(), device.end()) == std::reduce(values.begin(), values.end()));

  thrust::inclusive_scan(device.begin(), device.end(), device.begin());
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  EXPECT(onHost(device) == values);

  thrust::sort(device.begin(), device.end());
  std::ranges::sort(values);
  EXPECT(onHost(device) == values);
  return pass();
}
