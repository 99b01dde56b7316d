// Memory where a generator runs: on the device, or on the host.
#pragma once

#include <cstdlib>
#include <memory>

#include "libraries/rocrand/status.h"

namespace chip::rand {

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

}  // namespace chip::rand
