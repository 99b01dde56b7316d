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

// In the order of the code, which is the same before and after a trip through SPIR-V. A kernel
// numbers them on through its callees, in the order of functionsReachedFrom.
std::vector<Access> accessesOf(Function& function);

// What an address is computed from, by offsets, casts, selects and phis.
SmallVector<Value*> rootsOf(Value* address);

// Where in the parameters the host put this root, if it did. Hidden parameters count too.
std::optional<code::FollowedPointer> placeInParameters(Value* root);

std::vector<code::FollowedPointer> followedPointersOf(Function& kernel);

}  // namespace chip::passes
