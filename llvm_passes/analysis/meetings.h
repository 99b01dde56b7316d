// From Volta on, a `_sync` call waits for the lanes in its mask to make a call of the same kind,
// wherever that is. This finds the calls that may count on that.
#pragma once

#include "analysis/lane_values.h"

namespace chip::passes {

// A warp operation with a mask of zero, which means the lanes that reach it together.
bool isMaskless(const Value* operation);
// A warp operation with any other mask.
bool isMasked(const Value* operation);
// kShuffle, kBallot or kSyncWarp: only calls of one kind meet.
StringRef meetingKindOf(const CallInst& operation);

// The pairs of calls that may meet, which are one call twice if it meets another iteration's.
using Meeting = std::pair<CallInst*, CallInst*>;
std::vector<Meeting> meetingsOf(Function& kernel, const WarpShape& shape);

}  // namespace chip::passes
