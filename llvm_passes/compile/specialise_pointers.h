// Gives a function's generic pointer parameters the address spaces that its callers pass.
//
//   call @f(ptr addrspace(4) addrspacecast (ptr addrspace(3) %p))
// becomes
//   call @f(ptr addrspace(3) %p)
#pragma once

#include "common/ir.h"

namespace chip::passes {

// Makes a few copies of the function if its callers differ. Gives the versions that replace it.
SmallVector<Function*> specialiseForPointers(Function* function);

}  // namespace chip::passes
