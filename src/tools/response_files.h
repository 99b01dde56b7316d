// Arguments that are kept in files and variables, quoted as for GCC.
#pragma once

#include "tools/arguments.h"

namespace chip::tools {

Arguments argumentsIn(std::string_view text);

// Replaces each @FILE by what it holds. Throws Failure::InvalidArgument.
Arguments withResponseFilesExpanded(const Arguments& given);

// The command, with its arguments in a file if they are too many for the system. That file lasts
// as long as this process or one that it starts or becomes.
Arguments withinSystemLimits(const Arguments& command);

}  // namespace chip::tools
