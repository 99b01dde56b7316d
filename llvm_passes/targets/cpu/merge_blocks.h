#pragma once

#include "common/ir.h"
#include "common/job.h"

namespace chip::passes {

// Whether one work-item may run the threads of several blocks, in any order.
bool mayMergeBlocks(const Function& kernel, const Job& job);

}  // namespace chip::passes
