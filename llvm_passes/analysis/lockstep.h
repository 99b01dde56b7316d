// Code written for AMD's hardware lets the lanes of a warp talk through shared memory with no
// barrier, as they run in lockstep. These find such code.
#pragma once

#include "common/ir.h"

namespace chip::passes {

// The shared variables that an access may touch; empty if it touches none.
using Objects = SmallVector<const Value*, 2>;
Objects sharedObjectsOf(const Instruction& access);
// Whole variables are compared: s[t] and s[t + 1] differ within a lane, but not between lanes.
bool mayOverlap(const Objects& a, const Objects& b);

bool synchronises(const Instruction& instruction);
void addWarpBarrier(Instruction* before);

// The accesses that need a warp barrier before them, by whatever path the kernel comes to them.
std::vector<Instruction*> unfencedExchangesOf(Function& kernel);

}  // namespace chip::passes
