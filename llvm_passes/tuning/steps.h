// What the passes that tune a kernel share with the targets.
#pragma once

#include "common/ir.h"
#include "common/job.h"

namespace chip::passes {

// Whether the job allows other work-groups than its blocks, and the kernel could not tell.
bool mayCoarsen(const Job& job);

// What chip-coarsen or chip-merge-blocks has done.
void setCoarsening(Function& kernel, const code::Coarsening& coarsening);
code::Coarsening coarseningOf(const Module& module);

}  // namespace chip::passes
