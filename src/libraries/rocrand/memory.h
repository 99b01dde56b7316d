// Memory where a generator runs: on the device, or on the host.
#pragma once

#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "libraries/rocrand/status.h"

namespace chip::rand {

// Where a generator's work runs. On the host it is done before the call returns.
struct Place {
  bool isOnDevice;
  hipStream_t stream = nullptr;
};

struct Release {
  void operator()(void* address) const { isOnDevice ? void(hipFree(address)) : std::free(address); }
  bool isOnDevice;
};

using Memory = std::unique_ptr<void, Release>;

inline Memory allocate(size_t bytes, bool isOnDevice) {
  void* address = isOnDevice ? nullptr : std::malloc(bytes);
  require(isOnDevice ? hipMalloc(&address, bytes) == hipSuccess : address != nullptr,
          ROCRAND_STATUS_ALLOCATION_FAILED);
  return {address, Release{isOnDevice}};
}

inline void copyTo(Place place, void* destination, const void* source, size_t bytes) {
  if (place.isOnDevice)
    check(hipMemcpyAsync(destination, source, bytes, hipMemcpyHostToDevice, place.stream));
  else
    std::memcpy(destination, source, bytes);
}

template <class T>
Memory copyOf(Place place, std::span<T> source) {
  Memory memory = allocate(source.size_bytes(), place.isOnDevice);
  copyTo(place, memory.get(), source.data(), source.size_bytes());
  return memory;
}

}  // namespace chip::rand
