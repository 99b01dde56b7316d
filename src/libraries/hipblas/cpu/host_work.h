// Runs the host's code in the order of a stream, where the device's memory is the process's own.
#pragma once

#include <functional>

#include "libraries/hipblas/core/call.h"

namespace chip::blas {

// `cost` is about the number of elements that the work reads. It must not throw.
CHIP_BLAS_SHARED void runInStream(const Call& call, double cost, std::function<void()> work);

// Whether the caller may do work of this cost at once, as nothing could tell the difference.
bool mayRunAtOnce(const Call& call, double cost);
// Has the stream's own thread do the work, or adds it to the graph that is being captured.
void enqueue(const Call& call, std::function<void()> work);

// While it lives, the thread has no floating-point traps, rounds to nearest and keeps subnormals.
class DefaultArithmetic {
 public:
  DefaultArithmetic();
  ~DefaultArithmetic();
  DefaultArithmetic(const DefaultArithmetic&) = delete;

 private:
  unsigned sseControl_;
  unsigned short x87Control_;
};

}  // namespace chip::blas
