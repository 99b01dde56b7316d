// Reduce, scan and sort against CUB's.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <random>

#include "measure.h"

using namespace bench;

namespace {

// Times algorithm(storage, bytes, in, out, count) on random keys.
template <class Algorithm>
void onKeys(const char* name, Algorithm algorithm) {
  const int longest = isSmall ? 1 << 22 : 1 << 26;
  std::vector<unsigned> keys(longest);
  std::generate(keys.begin(), keys.end(), std::minstd_rand());
  const Array<unsigned> in(keys), out(keys);
  for (const int count : {1 << 16, 1 << 20, 1 << 22, longest}) {
    size_t bytes = 0;
    check(algorithm(nullptr, bytes, in.data, out.data, count));
    const Array<char> storage(bytes);
    measure(name, {count}, count, "Gkeys/s",
            [&] { return algorithm(storage.data, bytes, in.data, out.data, count); });
  }
}

void reduce() {
  onKeys("reduce", [](auto&&... arguments) { return cub::DeviceReduce::Sum(arguments...); });
}

void scan() {
  onKeys("scan", [](auto&&... arguments) { return cub::DeviceScan::InclusiveSum(arguments...); });
}

void sort() {
  onKeys("sort", [](auto&&... arguments) { return cub::DeviceRadixSort::SortKeys(arguments...); });
}

}  // namespace

int main(int argc, char** argv) {
  runGroups(argc, argv, {{"reduce", reduce}, {"scan", scan}, {"sort", sort}});
}
