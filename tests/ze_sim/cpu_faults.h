#pragma once

#include <string>
#include <string_view>

namespace ze_sim {

// A GPU has none of the faults of Intel's CPU driver, so the simulator hides them: negated values
// lost at a barrier, merged stores to private arrays, wraps lost in a sign extension, and native
// math of only 12 bits. Takes and gives SPIR-V.
std::string avoidCpuFaults(std::string_view module);

}  // namespace ze_sim
