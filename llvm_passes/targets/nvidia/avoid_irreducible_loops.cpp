// Gives every loop one entry. Where a loop has two, from a goto or from jump threading, NVIDIA's
// driver (580) can make code that computes wrong values.
//
//   if (c) goto b; a: A; b: B; goto a;   =>   for (skips = c;; skips = false) { if (!skips) A; B; }
#include "common/kernels.h"
#include "common/pass.h"
#include "transforms/reducible.h"

namespace chip::passes {
namespace {

void avoidIrreducibleLoops(Module& module) {
  for (Function* function : definitionsOf(module))
    if (isIrreducible(*function)) makeReducible(*function);
}

const RegisterPass kPass("chip-avoid-irreducible-loops", avoidIrreducibleLoops);

}  // namespace
}  // namespace chip::passes
