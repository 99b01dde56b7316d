// The little of a raw driver that the interop tests need, the same for both APIs.
#pragma once

#include <hip/chip_native.h>

#include <memory>

// Nothing that it makes is ever destroyed.
class Raw {
 public:
  virtual ~Raw() = default;

  virtual void* makeQueue() = 0;
  virtual int* allocate(size_t count) = 0;
  // Follows the event, if there is one, and gives its own.
  virtual void* copy(void* queue, void* to, const void* from, size_t bytes,
                     void* after = nullptr) = 0;

  chipNativeDevice native{};
};

// In the context of these handles, or if they are null in a new one, of all the devices there are.
std::unique_ptr<Raw> rawOpenCl(const chipNativeDevice* native);
// Null if there is no such device.
std::unique_ptr<Raw> rawLevelZero(const chipNativeDevice* native);
