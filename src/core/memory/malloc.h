// The program's allocations, from making to freeing.
#pragma once

#include "core/memory/allocation.h"
#include "core/streams/stream.h"

namespace chip::core {

// Null for zero bytes.
void* allocateMemory(Device& device, backend::MemoryKind kind, size_t bytes, unsigned flags = 0);

// The allocation that starts exactly here and that a program may free; refuses any other address.
AllocationPtr freeableAt(const void* start);

// As hipFree, which waits for the devices that could be using the memory.
void freeMemory(const AllocationPtr& allocation);
void freeMemoryAfter(const AllocationPtr& allocation, Stream& stream);

void registerHostMemory(Device& device, void* start, size_t bytes, unsigned flags);
void unregisterHostMemory(void* start);

// Where the device's kernels find an address of an allocation.
void* devicePointerOf(const Allocation& allocation, const void* address, Device& device);

}  // namespace chip::core
