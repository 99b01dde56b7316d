// Copies and allocations, from one source for HIP and for CUDA.
#pragma once

#include <cstddef>
#include <memory>

namespace bench {

enum class Direction { ToDevice, ToHost };

// A block of device memory and one of host memory.
class Transfer {
 public:
  virtual ~Transfer() = default;
  virtual void copy(Direction direction, int count) = 0;
  // Whether a new pattern survives the round trip.
  virtual bool isRight() = 0;
};

class Runtime {
 public:
  virtual ~Runtime() = default;
  virtual std::unique_ptr<Transfer> makeTransfer(size_t bytes, bool isPinned) = 0;
  virtual void allocateAndFree(size_t bytes, int count) = 0;
  virtual std::shared_ptr<void> allocate(size_t bytes) = 0;
  virtual size_t freeBytes() = 0;
};

extern "C" Runtime* hipRuntime();
extern "C" Runtime* cudaRuntime();

}  // namespace bench
