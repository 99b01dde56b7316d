// Device memory that one process allocates and others open.
#pragma once

#include "core/ipc/file_exchange.h"
#include "core/memory/allocation.h"

namespace chip::core {

// Refuses with hipErrorNotSupported, and the reason, where the driver has no means.
backend::Sharing& sharingOf(Device& device);

// The same token each time, which is good until the allocation is freed.
Token exportMemory(Allocation& allocation);

// A new allocation in the table, for the memory behind the token.
AllocationPtr importMemory(Device& device, const Token& token, Allocation::Origin origin);

// Opening a token again gives the same address, and needs a close of its own.
void* openMemory(Device& device, const Token& token);
void closeMemory(void* start);

}  // namespace chip::core
