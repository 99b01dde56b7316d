// What the passes share that let a work-group draw its number from code::BlockCounters.
#pragma once

#include "code/block_counters.h"
#include "common/ir.h"

namespace chip::passes {

// Gives a number below `groups` that no other group of the launch gets. All are 64 bits wide.
using Draw = function_ref<Value*(IRBuilderBase&, Value* counters, Value* groups)>;

// Appends the parameter for the counters, and takes the group's indices from the draw, if any.
void drawGroups(Module& module, Draw draw);

// A relaxed atomic operation on one of the counters.
Value* onCounter(IRBuilderBase& builder, StringRef operation, Value* counter,
                 ArrayRef<Value*> operands = {});

}  // namespace chip::passes
