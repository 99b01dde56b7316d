// Follows each address back to the object that it was computed from, with arithmetic that runs
// beside the kernel's own. So most accesses are checked by one comparison, and with no table.
#pragma once

#include "checker/accesses.h"

namespace chip::passes {

// Three 64-bit values, as in code::PointerBounds.
struct Bounds {
  Value* offset;
  Value* size;
  Value* origin;
};

class BoundsTracker {
 public:
  // The kernel already has the checker's parameters.
  BoundsTracker(Function& kernel, const code::KernelDescription& description);

  Bounds of(Value* address);
  // Whether an access outside its bounds may yet be right.
  bool mayStray(Value* address);
  // A read at a constant place in the module's state, which the compiler put there.
  bool readsKnownVariable(const Access& access) const;
  // The shared and local variables that a stray access of this address's type can reach.
  SmallVector<Value*> variablesInReachOf(const Value* address) const;

  Argument* parameter(code::CheckArgument which) const;
  // Loaded at the start of the kernel.
  Value* launchWord(uint64_t byteOffset);

 private:
  Bounds derive(Value* address);
  Bounds ofRoot(Value* root);
  Bounds ofPhi(PHINode& phi);
  Bounds ofFollowedPointer(size_t index);
  Bounds fixed(uint64_t size, code::Provenance provenance, uint64_t detail = 0) const;

  Function& kernel_;
  const code::KernelDescription& description_;
  IntegerType* word_;
  SmallVector<Value*> escapingVariables_;
  DenseMap<Value*, Bounds> known_;
  DenseMap<uint64_t, Value*> launchWords_;
};

}  // namespace chip::passes
