// The options of AMD's compilers and of nvcc, which build files pass and stock Clang lacks.
#pragma once

#include "tools/arguments.h"

namespace chip::tools {

// Replaces each by Clang's options, or by none where it only tunes for another's hardware.
// Throws Failure::InvalidArgument for one that cannot be honoured.
Arguments withoutForeignOptions(const Arguments& given, Dialect dialect);

}  // namespace chip::tools
