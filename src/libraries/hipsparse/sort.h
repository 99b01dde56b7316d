#pragma once

#include "scan.h"

namespace chip::hipsparse {

// A stable sort of `count` keys in [0, limit).
class Sort {
 public:
  Sort(Arena& arena, int64_t count, int64_t limit);

  int64_t* unsortedKeys() const { return keys_[0]; }
  void enqueue(hipStream_t stream) const;
  int64_t* keys() const { return keys_[passes_ % 2]; }
  // Where each sorted key was before.
  int64_t* origins() const { return origins_[passes_ % 2]; }

 private:
  int64_t count_;
  int passes_;
  int64_t* keys_[2];
  int64_t* origins_[2];
  Scan digitCounts_;
};

}  // namespace chip::hipsparse
