// Traces each address to the object that it was derived from, and computes its offset in that
// object alongside it. So most accesses are checked by one comparison, with no table lookup.
#pragma once

#include "checker/accesses.h"

namespace chip::passes {

// Three 64-bit values, as in code::PointerBounds.
struct Bounds {
  Value* offset;
  Value* size;
  Value* origin;
};

// Gives a function that is not a kernel three more parameters for each of its pointers.
void addBoundsParameters(Function*& function);

// These are for a kernel that has the checker's parameters. The word is loaded at its start.
Argument* checkParameter(Function& kernel, const code::KernelDescription& description,
                         code::CheckArgument which);
Value* loadLaunchWord(Function& kernel, const code::KernelDescription& description,
                      uint64_t byteOffset);

class BoundsTracker {
 public:
  // The function already has the checker's parameters: a kernel those of check_abi.h, and any other
  // those of addBoundsParameters.
  BoundsTracker(Function& function, const code::KernelDescription& description);

  Bounds of(Value* address);
  // Whether an access outside its bounds may still be valid, because it may lie in another object.
  bool mayLeaveBounds(Value* address);
  // Whether it is a read of the module's state at a constant offset, which needs no check.
  bool readsKnownVariable(const Access& access) const;
  // The shared and local variables that an out-of-bounds access of this pointer type may validly
  // reach.
  SmallVector<Value*> variablesInReachOf(const Value* address) const;

  // Passes the bounds of the call's pointer arguments.
  void passBounds(CallInst& call);

 private:
  Value* launchWord(uint64_t byteOffset);
  Bounds derive(Value* address);
  Bounds ofRoot(Value* root);
  Bounds ofPhi(PHINode& phi);
  Bounds ofFollowedPointer(size_t index);
  Bounds fixed(uint64_t size, code::Provenance provenance, uint64_t detail = 0) const;

  Function& function_;
  const code::KernelDescription& description_;
  IntegerType* word_;
  SmallVector<Value*> escapingVariables_;
  DenseMap<Value*, Bounds> known_;
  DenseMap<uint64_t, Value*> launchWords_;
};

}  // namespace chip::passes
