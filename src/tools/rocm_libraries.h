// ROCm's libraries are built by a step of their own, which a link that needs one is told.
#pragma once

#include "tools/library_search.h"

namespace chip::tools {

// Throws Failure::InvalidArgument. The linker would say only that it finds no such library, or
// would take the system's, whose kernels are for AMD's GPUs.
void requireBuiltLibraries(const LibrarySearch& search);

}  // namespace chip::tools
