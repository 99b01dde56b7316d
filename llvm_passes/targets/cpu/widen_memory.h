// Loads and stores for a whole gang.
#pragma once

#include "targets/cpu/progressions.h"

namespace chip::passes {

// Up to this stride, in elements, an access still uses whole vectors, as for a member of a float4.
inline constexpr int64_t kWidestSpacing = 4;

// Testing whether the lanes' addresses are contiguous makes an access fast where they are, and
// tens of times slower to compile than a gather.
struct GatherPolicy {
  bool hasIntrinsics = true;
  // Whether to test addresses that are contiguous unless an index wraps or a row ends.
  bool testsProgressions = true;
  // Whether to test those of which nothing is known, and to access wide strides lane by lane.
  bool allowsLongCode = true;
};

Vectors widenAccess(const Lanes& lanes, Progressions& progressions, const GatherPolicy& policy,
                    Instruction& access, const Vectors& mask);

}  // namespace chip::passes
