#pragma once

#include <string>
#include <string_view>

namespace chip::code {

// A module of one kernel, renamed, with only the definitions and capabilities that it reaches.
// Throws Failure::InvalidCode.
std::string cutKernel(std::string_view module, std::string_view name, std::string_view newName);

}  // namespace chip::code
