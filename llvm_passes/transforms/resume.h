// For passes that cut a function so that it can stop, and later resume by way of a dispatcher. The
// dispatcher is a new way to each resume point, so a value is live across a cut exactly when it no
// longer dominates a use.
//
//   a:  %x = ...               a:  %x = ...
//       br label %dispatch         store %x, ptr %slot
//   b:  use(%x)          =>        br label %dispatch
//                              b:  %y = load ptr %slot
//                                  use(%y)
#pragma once

#include <llvm/ADT/BitVector.h>

#include <functional>

#include "common/ir.h"

namespace chip::passes {

// Where one value is kept while the function is stopped. Neither function may add blocks.
struct SpillSlot {
  std::function<void(IRBuilderBase&, Value*)> store;
  std::function<Value*(IRBuilderBase&)> load;
};

// Spills each value that is live across a cut where it is defined, and reloads it where it is used.
void spillAcrossCuts(Function& function, function_ref<SpillSlot(Type*)> newSlot);

// The blocks in which each value is live. Take these before the cuts hide them.
using LiveRanges = DenseMap<const Instruction*, BitVector>;
LiveRanges liveRangesOf(Function& function);

// For when only this thread runs between a stop and its resumption: the values become phis. Those
// whose live ranges are given and disjoint share one, or the code would grow with stops times
// values. If that leaves more than `mostRegisters`, they all stay in memory.
void keepAcrossCuts(Function& function, const LiveRanges& ranges = LiveRanges(),
                    size_t mostRegisters = SIZE_MAX);

}  // namespace chip::passes
