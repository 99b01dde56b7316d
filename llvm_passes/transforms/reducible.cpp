#include "transforms/reducible.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>

#include "common/analyses.h"

namespace chip::passes {

bool isIrreducible(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  ReversePostOrderTraversal<Function*> order(&function);
  return containsIrreducibleCFG<BasicBlock*>(order, loops);
}

void makeReducible(Function& function) {
  Analyses().run(function, "lower-switch");
  if (!isIrreducible(function)) return;
  // LLVM 19 leaves invalid phis in a cycle's entry if that block branches to itself, or if one
  // branch reaches it by both its edges. Both are critical edges.
  Analyses().run(function, "break-crit-edges,fix-irreducible");
}

}  // namespace chip::passes
