// One device-wide algorithm for each way in which rocPRIM's blocks work together, against the host.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <algorithm>
#include <hipcub/hipcub.hpp>
#include <numeric>
#include <random>

#include "check.h"

namespace {

using Key = unsigned;
using Wide = unsigned long long;

std::vector<Key> randomKeys(size_t count, Key limit) {
  std::mt19937 random(count);
  std::vector<Key> keys(count);
  for (Key& key : keys) key = random() % limit;
  return keys;
}

// Calls it for the size of its scratch memory, and then with that memory.
void withScratch(auto algorithm) {
  size_t bytes = 0;
  void* scratch = nullptr;
  OK(algorithm(scratch, bytes));
  OK(hipMalloc(&scratch, bytes));
  OK(algorithm(scratch, bytes));
  OK(hipFree(scratch));
}

// For so many keys, the sort looks back across blocks in place of merging.
void checkLargeSort() {
  std::vector<Key> keys = randomKeys(1'200'007, ~0u);
  Key *in = upload(keys), *out = upload(keys);
  withScratch([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, keys.size());
  });
  std::ranges::sort(keys);
  EXPECT(download(out, keys.size()) == keys);
}

// The range ends at the highest bit, and there are enough keys to merge.
template <class T>
void checkSortByHighBits() {
  constexpr int kFirstBit = 5;
  const std::vector<Key> random = randomKeys(5003, ~0u);
  std::vector<T> keys;
  for (const Key key : random) keys.push_back(T(key * 0x100000001ull));
  T *in = upload(keys), *out = upload(keys);
  withScratch([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, keys.size(), kFirstBit,
                                             8 * sizeof(T));
  });
  std::ranges::stable_sort(keys, {}, [](T key) { return key >> kFirstBit; });
  EXPECT(download(out, keys.size()) == keys);
}

// A block's total and its flag take 128 bits, which move in one piece.
void checkWideScan() {
  const std::vector<Key> keys = randomKeys(100'003, ~0u);
  std::vector<Wide> sums(keys.begin(), keys.end());
  Wide* device = upload(sums);
  withScratch([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceScan::InclusiveSum(scratch, bytes, device, device, sums.size());
  });
  std::inclusive_scan(sums.begin(), sums.end(), sums.begin());
  EXPECT(download(device, sums.size()) == sums);
}

void checkHistogram() {
  const std::vector<Key> keys = randomKeys(50'021, 256);
  std::vector<int> counts(64);
  int* device = upload(counts);
  const Key* in = upload(keys);
  withScratch([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceHistogram::HistogramEven(scratch, bytes, in, device, 65, 0u, 256u,
                                                  int(keys.size()));
  });
  for (const Key key : keys) ++counts[key / 4];
  EXPECT(download(device, counts.size()) == counts);
}

// Segments of different lengths go to parts of warps, to warps and to blocks.
void checkSegmentedSort() {
  std::vector<int> starts{0};
  for (const int length : {0, 1, 7, 33, 64, 200, 3000, 9000})
    starts.push_back(starts.back() + length);
  std::vector<Key> keys = randomKeys(starts.back(), ~0u);
  Key *in = upload(keys), *out = upload(keys);
  const int* offsets = upload(starts);
  withScratch([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceSegmentedRadixSort::SortKeys(scratch, bytes, in, out, keys.size(),
                                                      starts.size() - 1, offsets, offsets + 1);
  });
  for (size_t i = 1; i < starts.size(); ++i)
    std::sort(keys.begin() + starts[i - 1], keys.begin() + starts[i]);
  EXPECT(download(out, keys.size()) == keys);
}

void checkKeyedAlgorithms() {
  std::vector<Key> keys = randomKeys(30'011, 1000);
  thrust::device_vector<Key> device(keys.begin(), keys.end());
  const auto byTens = [] __host__ __device__(Key a, Key b) { return a / 10 < b / 10; };
  thrust::stable_sort(device.begin(), device.end(), byTens);
  std::ranges::stable_sort(keys, byTens);
  EXPECT(download(device.data().get(), keys.size()) == keys);

  thrust::device_vector<Key> runs(keys.size()), sums(keys.size());
  const auto ends = thrust::reduce_by_key(device.begin(), device.end(), device.begin(),
                                          runs.begin(), sums.begin());
  std::vector<Key> expected;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) expected.push_back(0);
    expected.back() += keys[i];
  }
  EXPECT(download(sums.data().get(), ends.second - sums.begin()) == expected);

  const auto isOdd = [] __host__ __device__(Key key) { return key % 2 == 1; };
  const auto end = thrust::copy_if(device.begin(), device.end(), runs.begin(), isOdd);
  std::erase_if(keys, std::not_fn(isOdd));
  EXPECT(download(runs.data().get(), end - runs.begin()) == keys);
}

}  // namespace

int main() {
  checkLargeSort();
  checkSortByHighBits<Key>();
  checkSortByHighBits<long>();
  checkWideScan();
  checkHistogram();
  checkSegmentedSort();
  checkKeyedAlgorithms();
  return pass();
}
