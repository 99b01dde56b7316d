// Linearises divergent control flow, as SIMD hardware does: a group of threads visits every block
// in one order, and each thread is active only in the blocks on its own path.
#pragma once

#include "analysis/divergence.h"

namespace chip::passes {

// The threads that run in lockstep, and the operations that they do together.
class Group {
 public:
  virtual ~Group() = default;

  // Code is rewritten only where a thread may miss one of these.
  virtual bool needsConvergence(const Value* instruction) const = 0;

  // The whole group executes these, whether or not they are on a thread's own path.
  virtual bool isCollective(const Value* instruction) const = 0;
  virtual void predicate(CallInst& collective, Value* isOnPath) = 0;

  // These run only on a thread's own path, but must know who else is on it. The whole group passes
  // the builder's place just before the block.
  virtual bool needsMembers(const Value*) const { return false; }
  virtual void tellMembers(IRBuilderBase&, BasicBlock&, Value* /*isOnPath*/) {}

  // Whether collective operations do without the threads that have returned.
  virtual bool releasesReturnedThreads() const { return false; }

  // Whether the flag is set in any thread of the group. It may add blocks.
  virtual Value* any(IRBuilderBase& builder, Value* flag) = 0;
};

void linearise(Function& kernel, Group& group);

// The blocks that `linearise` would rewrite. This already splits them as it would.
Blocks blocksToLinearise(Function& kernel, const Group& group);

}  // namespace chip::passes
