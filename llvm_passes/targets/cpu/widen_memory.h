// Loads and stores for a whole gang.
#pragma once

#include "targets/cpu/members.h"
#include "targets/cpu/progressions.h"

namespace chip::passes {

// Testing whether the lanes' addresses are contiguous makes an access fast where they are, and
// tens of times slower to compile than a gather.
struct GatherPolicy {
  bool hasIntrinsics = true;
  // Whether to test addresses that are contiguous unless an index wraps or a row ends.
  bool testsProgressions = true;
  // Whether to test those of which nothing is known, and to access wide strides lane by lane.
  bool allowsLongCode = true;
  // Whether such a test also looks for loads that one vector and a permutation can serve.
  bool testsWindows = false;
};

Vectors widenAccess(const Lanes& lanes, Progressions& progressions, const GatherPolicy& policy,
                    Instruction& access, const Member& member, const Vectors& mask);

}  // namespace chip::passes
