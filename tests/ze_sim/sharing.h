// IPC handles of device memory.
#pragma once

#include "ze_sim/objects.h"

namespace ze_sim {

void addIpcEntries(ze_mem_dditable_t* table);

}  // namespace ze_sim
