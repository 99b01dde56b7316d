// The calling convention of a function that runs a gang. A linear argument stays a scalar, any
// other becomes vectors, and the mask of active lanes comes last. The result is always vectors.
//
//   float @f(ptr %uniform, i32 %varying)   =>   <16 x float> @f(ptr, <16 x i32>, <16 x i1>)
#pragma once

#include "targets/cpu/lanes.h"

namespace chip::passes {

class GangFunction {
 public:
  // Notes the shapes of one call's arguments. All calls come before `declare`.
  void addCall(const CallInst& call, const Shapes& shapes);
  ArrayRef<Shape> parameters() const { return parameters_; }

  void declare(Function& scalar, const Lanes& lanes);
  Vectors call(const Lanes& lanes, CallInst& scalar, const Vectors& mask) const;

  // Maps the scalar function's varying parameters to their vectors, and returns the entry mask. Its
  // callers must already be vectorised.
  Vectors enter(Function& scalar, Lanes& lanes) const;
  // Takes over the vectorised body, and deletes the scalar function.
  void adopt(Function& scalar, const Lanes& lanes) const;

 private:
  SmallVector<Shape> parameters_;
  Function* function_ = nullptr;
};

void returnVectors(const Lanes& lanes, ReturnInst& scalar);

}  // namespace chip::passes
