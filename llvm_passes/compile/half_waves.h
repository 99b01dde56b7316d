// Spares a wave of 64 the trip through shared memory where its halves need nothing of each other.
//
//   %t = publish(0, %x, 64)            if (blockDim.x % 64 == 0) %y = shuffle(0, %x, %i % 32)
//   %y = read_published(%t, %i)   =>   else %y = read_published(publish(0, %x, 64), %i)
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Gives the calls that publish in the other arm.
std::vector<CallInst*> shuffleWithinHalves(Function& kernel);

// Guards one of those again, after linearising, which makes threads walk through both arms.
void skipForWholeWaves(CallInst& publish);

}  // namespace chip::passes
