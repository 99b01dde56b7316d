// Command lists: immediate ones, and those that are closed and given to a queue.
#pragma once

#include "ze_sim/scheduler.h"

namespace ze_sim {

// Submits the command, or if the list is not an immediate one keeps it for later.
ze_result_t append(List& list, Command command, ze_event_handle_t signal, uint32_t waitCount,
                   ze_event_handle_t* waits);

// Submits what a closed list has kept.
void execute(List& list, Ring& queue);

void placeOnEngine(Ring& ring, ze_device_handle_t device,
                   const ze_command_queue_desc_t& descriptor);

// From commands.cpp.
void addAppendEntries(ze_command_list_dditable_t* table);

}  // namespace ze_sim
