// The loops in which a thread may be waiting for another thread, or for the host. A loop is taken
// to wait if an exit depends on a read that can see their writes, unless it provably ends alone.
#pragma once

#include "analysis/divergence.h"

namespace chip::passes {

// Marks a point where a waiting thread must let others run; see mark_waits.cpp.
inline constexpr StringLiteral kYield = "__chip_yield";
bool isYield(const Value* value);
void emitYield(IRBuilderBase& builder);
void eraseYields(Function& function);

struct Wait {
  BasicBlock* header;
  Blocks blocks;                    // the cycle, which may be irreducible
  SmallVector<Instruction*> polls;  // loads, atomics, and calls of functions that have them
};

std::vector<Wait> waitsOf(Function& function);

// The device library's functions, such as malloc, never wait for the code that calls them.
bool isSelfContained(const Function& function);

inline bool hasWaits(Function& function) {
  return !isSelfContained(function) && !waitsOf(function).empty();
}

// The address of a load, a store or an atomic, before or after atomics become calls. Else null.
const Value* accessedAddressOf(const Instruction& instruction);
// For an instruction that has such an address.
int64_t bytesAccessedBy(const Instruction& access);
bool isAtomicAccess(const Instruction& instruction);
// A store, or an atomic that can change the value.
bool changesMemory(const Instruction& access);

}  // namespace chip::passes
