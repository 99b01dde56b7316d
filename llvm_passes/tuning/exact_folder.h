// Replaces values by constants, and leaves every result as the device would have computed it.
// A compiler that sees a constant evaluates sin() with another library, and takes a shift by 32 or
// a division by zero for undefined. So such operands stay hidden from every later compiler.
#pragma once

#include "common/ir.h"

namespace chip::passes {

class ExactFolder {
 public:
  // With `flushesDenormals`, even x * 1.0 differs from x.
  ExactFolder(Module& module, bool flushesDenormals);

  // Propagates the constant through its users, and deletes none of them.
  void replace(Value* value, Constant* constant);
  // After the last replace().
  void hideConstants();

 private:
  const bool flushesDenormals_;
  std::vector<Use*> operandsToHide_;  // if they turn out to be constant
};

}  // namespace chip::passes
