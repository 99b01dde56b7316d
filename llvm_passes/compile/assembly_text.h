// Takes the text of inline assembly apart, in AMD's syntax or PTX's.
#pragma once

#include "common/llvm.h"

namespace chip::passes {

struct AssemblyStatement {
  StringRef mnemonic;
  // Separated by commas or spaces. One in braces or square brackets is whole.
  SmallVector<StringRef> operands;
};

// Without comments, and without the braces of PTX's scopes.
SmallVector<AssemblyStatement> parseAssembly(StringRef text);

// The operands in a text such as "$0, {$1, $2}".
SmallVector<StringRef> splitOperands(StringRef text);

}  // namespace chip::passes
