#pragma once

#include "common/ir.h"

namespace chip::passes {

inline constexpr StringLiteral kScheduledAttribute = "chip-scheduled-lanes";

// Lets the lanes of a warp make progress independently, as from Volta on. Afterwards the whole warp
// reaches every warp operation, barrier and yield together, which the attribute records. Its
// variables stay in memory if their number times that of its stops is over `mostCopies`.
void scheduleLanes(Function& kernel, size_t mostCopies = SIZE_MAX);

}  // namespace chip::passes
