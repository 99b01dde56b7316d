#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>

#include "primitives.h"

namespace bench {
namespace {

Action withStorage(auto algorithm) {
  size_t bytes = 0;
  check(algorithm(nullptr, bytes));
  return [=, storage = sharedArray<char>(bytes)]() mutable { check(algorithm(storage, bytes)); };
}

}  // namespace

Action deviceSum(const unsigned* in, unsigned* out, size_t count) {
  return withStorage([=](void* storage, size_t& bytes) {
    return rocprim::reduce(storage, bytes, in, out, count);
  });
}

Action deviceScan(const unsigned* in, unsigned* out, size_t count) {
  return withStorage([=](void* storage, size_t& bytes) {
    return rocprim::inclusive_scan(storage, bytes, in, out, count);
  });
}

Action deviceSort(const unsigned* in, unsigned* out, size_t count) {
  return withStorage([=](void* storage, size_t& bytes) {
    return rocprim::radix_sort_keys(storage, bytes, in, out, count);
  });
}

}  // namespace bench
