// Small tools for reading and writing device IR.
#pragma once

#include "common/llvm.h"

namespace chip::passes {

enum AddressSpace : unsigned { kPrivate = 0, kGlobal = 1, kShared = 3, kGeneric = 4 };

inline unsigned addressSpaceOf(const Value* pointer) {
  return pointer->getType()->getPointerAddressSpace();
}

// These return snapshots, so a pass may change the code as it goes through them.
template <class Kind = Instruction>
std::vector<Kind*> allOf(Function& function) {
  std::vector<Kind*> found;
  for (Instruction& instruction : instructions(function))
    if (auto* match = dyn_cast<Kind>(&instruction)) found.push_back(match);
  return found;
}

template <class Kind = Instruction>
std::vector<Kind*> allOf(Module& module) {
  std::vector<Kind*> found;
  for (Function& function : module) append_range(found, allOf<Kind>(function));
  return found;
}

// The functions that have a body, kernels included.
std::vector<Function*> definitionsOf(Module& module);

std::vector<CallInst*> callsTo(Module& module, StringRef name);

void replaceAndErase(Instruction* instruction, Value* replacement);

AllocaInst* entryAlloca(Function& function, Type* type);

// Calls a function by name, declaring it from the arguments if need be.
CallInst* callFunction(IRBuilderBase& builder, StringRef name, Type* result,
                       ArrayRef<Value*> arguments);

// Turns every constant expression in the function into instructions.
void expandConstantExpressions(Function& function);

// Replaces an instruction that gives two values, and whose users only extract them.
void replacePair(Instruction* pair, Value* first, Value* second);

// A number of 8, 16, 32 or 64 bits that is not a half.
bool isPlainNumber(const Type* type);

// An array of integers as large as the type, and aligned as given up to eight bytes.
Type* wordsFor(const DataLayout& layout, Type* type, Align alignment);

// Prints a compile error, with the source location if there is one, and exits.
[[noreturn]] void refuse(const Twine& reason);
[[noreturn]] void refuse(const Instruction& where, const Twine& reason);

// The innermost location that is not in CHIP's or the standard library's headers. May be null.
const DILocation* userLocationOf(const Instruction& instruction);

// The source line of an instruction, if there are line tables, and its function's name.
struct SourcePlace {
  std::string file;
  unsigned line = 0;
  std::string function;
};
SourcePlace sourcePlaceOf(const Instruction& instruction);

// Adds a text for the runtime; see code/records.h.
void addRecord(Module& module, StringRef key, StringRef text);

}  // namespace chip::passes
