// Divergence analysis: where the threads of a block may take different branches, and reconverge.
#pragma once

#include "common/ir.h"

namespace chip::passes {

using Blocks = SetVector<BasicBlock*>;

// Whether the value may differ between threads even when its operands do not.
bool differsBetweenThreads(const Value* value);

// The blocks reachable from the starts, including them, without entering one of the stops.
Blocks reachable(ArrayRef<BasicBlock*> starts, ArrayRef<BasicBlock*> stops);

// Whether only empty blocks lead from this one to the function's return.
bool returnsAtOnce(const BasicBlock* block);

struct DivergentBranch {
  BasicBlock* block;
  BasicBlock* join;   // null if the threads may never reconverge
  Blocks influenced;  // what runs before the join
};

// The divergent branches that decide whether a thread reaches a matching instruction.
std::vector<DivergentBranch> divergentBranchesOver(Function& function,
                                                   function_ref<bool(const Value*)> matches);

// The blocks where paths from different sides of the branch first come together.
Blocks mergesOf(const DivergentBranch& branch, const DominatorTree& dominators);

// Visits the instructions on every path from the starts. A path ends where `visit` gives false.
void walkFrom(ArrayRef<Instruction*> starts, function_ref<bool(Instruction&)> visit);

// Whether the instruction matches, or calls a function with one that does, at any depth.
bool reaches(const Instruction& instruction, function_ref<bool(const Instruction&)> matches);

bool containsMatch(const BasicBlock* block, function_ref<bool(const Value*)> matches);

}  // namespace chip::passes
