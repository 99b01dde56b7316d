// Valid SPIR-V of which Intel's compiler makes code that hangs, or is silently wrong.
#pragma once

#include <string_view>

namespace ze_sim {

// What would go wrong, or nothing.
std::string_view compilerTrapIn(std::string_view module, bool emulatesDoubles);

}  // namespace ze_sim
