// A record in a SPIR-V module that holds the hash of all its other bytes. Drivers crash on damaged
// modules, or run them.
#pragma once

#include <string>
#include <string_view>

namespace chip::code {

// A module that CHIP did not make, or that has one already, comes back unchanged.
std::string withChecksum(std::string_view module);

// Throws Failure::InvalidCode. A module from bare Clang has no checksum, and passes.
void verifyChecksum(std::string_view module);

}  // namespace chip::code
