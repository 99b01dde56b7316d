#pragma once

#include <string_view>

namespace chip::code {

// Whether a thread may wait in this SPIR-V for another, or for the host: it has a loop, and it uses
// a value that is read in a way that can see another's write. Throws Failure::InvalidCode.
bool mayWait(std::string_view module);

}  // namespace chip::code
