// Makes a CPU driver behave as the GPU would.
#pragma once

#include <string>
#include <string_view>

namespace ze_sim {

// The kernel clock becomes the processor's counter. If the profile has no atomics on pinned memory,
// one faults.
std::string withGpuHabits(std::string module, const void* arena);

}  // namespace ze_sim
