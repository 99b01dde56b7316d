// A kernel's memory accesses, and the pointers from the host that they go through.
#pragma once

#include <optional>

#include "code/check_abi.h"
#include "common/ir.h"

namespace chip::passes {

struct Access {
  Instruction* instruction;
  Value* address;
  code::AccessKind kind;
  uint64_t bytes;
};

// In program order, which translation to SPIR-V and back preserves. A kernel's access numbers
// continue through its callees, in the order of functionsReachedFrom.
std::vector<Access> accessesOf(Function& function);

// The device library's functions for printf and assert.
inline bool sendsMessages(const Function& function) {
  return function.getName().starts_with("__chip_print") ||
         function.getName().starts_with("__chip_report_failure");
}

// The underlying objects of an address, through offsets, casts, selects and phis.
SmallVector<Value*> rootsOf(Value* address);

// Where this root is in the kernel's parameters, if it comes from the host. Hidden parameters count
// too.
std::optional<code::FollowedPointer> placeInParameters(Value* root);

// Its index among the kernel's followed pointers.
std::optional<size_t> followedIndexOf(Value* root, const code::KernelDescription& kernel);

std::vector<code::FollowedPointer> followedPointersOf(Function& kernel);
std::vector<code::FollowedPointer> writtenPointersOf(Function& kernel);
// Those that some access surely follows, with no other that it might follow instead.
std::vector<code::FollowedPointer> solePointersOf(Function& kernel);
std::vector<code::FollowedPointer> signallingPointersOf(Function& kernel);
std::vector<code::FollowedPointer> atomicPointersOf(Function& kernel);
// Whether the program's atomics may also follow other pointers.
bool hasUntracedAtomics(Function& kernel);
// Whether it may write other global memory than through its followed pointers.
bool hasUntracedWrites(Function& kernel, const code::KernelDescription& description);

}  // namespace chip::passes
