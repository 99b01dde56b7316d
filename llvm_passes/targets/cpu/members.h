// Finds the loads that read members of one small struct for each lane. They can all start from the
// same vector loads, which a driver then does once.
#pragma once

#include <llvm/Analysis/ScalarEvolution.h>

#include "targets/cpu/shapes.h"

namespace chip::passes {

// Up to this stride, in elements, an access still uses whole vectors, as for a member of a float4.
inline constexpr int64_t kWidestSpacing = 4;

// The distance between two loads or stores of one size, if it is a constant number of that size.
std::optional<int64_t> elementsBetween(Instruction& from, Instruction& to,
                                       ScalarEvolution& evolution);

// How far other loads of the same basic block reach before a load's element, and after it, in
// elements.
struct Member {
  int before = 0, after = 0;
};

using Members = DenseMap<const Instruction*, Member>;
Members membersIn(Function& function, const Shapes& shapes);

}  // namespace chip::passes
