#pragma once

#include <hip/hip_runtime_api.h>

#include "arena.h"

namespace chip::hipsparse {

// Turns `count` counts into count + 1 offsets, of which the last is the total.
class Scan {
 public:
  Scan(Arena& arena, int64_t count);

  int64_t* data() const { return data_; }
  const int64_t* total() const { return data_ + count_; }
  void enqueue(hipStream_t stream) const;

 private:
  int64_t count_;
  int64_t* data_;
  int64_t* segmentSums_;
};

}  // namespace chip::hipsparse
