// What the compiler driver must know of Clang's options.
#pragma once

#include <string_view>

namespace chip::tools {

// Then the next argument is its value, however much it looks like a file or another option.
bool takesNextArgument(std::string_view option);

}  // namespace chip::tools
