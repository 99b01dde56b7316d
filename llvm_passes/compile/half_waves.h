// Spares a wave of 64 the trip through shared memory where its halves need nothing of each other.
//
//   %t = publish(0, %x, 64)            if (blockDim.x % 64 != 0) %t = publish(0, %x, 64)
//   %y = read_published(%t, %i)   =>   %y = blockDim.x % 64 != 0 ? read_published(%t, %i)
//                                                                : shuffle(0, %x, %i % 32)
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Rewrites the reads, and gives the calls that publish for them.
std::vector<CallInst*> shuffleWithinHalves(Function& kernel);

// Rewrites one of those, after linearising: that would walk through both sides of the branch.
void skipForWholeWaves(CallInst& publish);

}  // namespace chip::passes
