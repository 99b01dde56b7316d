// How a thread tells the host of its first bad access.
#pragma once

#include "code/description.h"
#include "common/ir.h"

namespace chip::passes {

// The addresses of the thread's variables that hold the first two words of a code::BadAccess.
struct FirstFault {
  Value* access;
  Value* offset;
};

// Makes the kernel write a report before it returns, if it has faulted and no other thread has.
void reportOnReturn(Function& kernel, const code::KernelDescription& description,
                    const FirstFault& fault, uint64_t siteCount);

}  // namespace chip::passes
