#pragma once

#include <string>

#include "code/description.h"
#include "common/ir.h"

namespace chip::passes {

// Links libdevice, optimises and generates PTX for a module that has been through lowerToNvvm.
std::string emitPtx(Module& module, const code::KernelDescription& kernel, unsigned architecture);

}  // namespace chip::passes
