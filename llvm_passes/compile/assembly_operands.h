// The operands of one `asm` call, which its statements read and write by name.
#pragma once

#include <llvm/IR/InlineAsm.h>

#include "common/ir.h"

namespace chip::passes {

// Keeps the low bits. Pointers count as integers.
Value* reinterpreted(IRBuilderBase& builder, Value* value, Type* type, bool isSigned = false);

class AssemblyOperands {
 public:
  AssemblyOperands(IRBuilderBase& builder, CallInst& call);

  // Takes "$1", a number, or a list in braces whose parts are packed. Null for anything else.
  Value* read(StringRef operand, Type* type) const;
  // In its own type. Null unless the name is like "$1".
  Value* valueOf(StringRef name) const;
  // False unless the operand is an output, or a list of them.
  bool write(StringRef operand, Value* value, bool isSigned = false);

  // What the call gives, after the writes so far.
  Value* result() const;

 private:
  std::optional<unsigned> indexOf(StringRef name) const;
  Value* literal(StringRef text, Type* type) const;

  IRBuilderBase& builder_;
  CallInst& call_;
  SmallVector<Value*> values_;  // outputs first; null for one in memory
  SmallVector<unsigned> outputs_;
};

}  // namespace chip::passes
