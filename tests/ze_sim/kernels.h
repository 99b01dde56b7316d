// Kernels, their arguments, and their launches.
#pragma once

#include "ze_sim/memory.h"
#include "ze_sim/scheduler.h"

namespace ze_sim {

// Takes the kernel's present arguments and group size.
Command launchCommand(const List& list, ze_kernel_handle_t kernel, const ze_group_count_t& groups);

}  // namespace ze_sim
