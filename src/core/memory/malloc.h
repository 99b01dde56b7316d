// The program's allocations, from making to freeing.
#pragma once

#include "core/memory/allocation.h"
#include "core/streams/stream.h"
#include "support/error.h"

namespace chip::core {

// Waits for the streams that have pending stream-ordered frees. Returns false if there are none, or
// if `bytes` could never fit.
bool awaitFrees(Device& device, size_t bytes);

// Calls allocate(). If that runs out of memory, waits for pending frees and retries once.
template <class Allocate>
auto afterFreesIfShort(Device& device, size_t bytes, Allocate allocate) {
  try {
    return allocate();
  } catch (const Error& error) {
    if (error.failure() != Failure::OutOfMemory || !awaitFrees(device, bytes)) throw;
  }
  return allocate();
}

// Null for zero bytes.
void* allocateMemory(Device& device, backend::MemoryKind kind, size_t bytes, unsigned flags = 0);

// The allocation that starts exactly here and that a program may free; refuses any other address.
AllocationPtr freeableAt(const void* start);

// As hipFree, which waits for the devices that could be using the memory.
void freeMemory(const AllocationPtr& allocation);
void freeMemoryAfter(const AllocationPtr& allocation, Stream& stream);

void registerHostMemory(Device& device, void* start, size_t bytes, unsigned flags);
void unregisterHostMemory(void* start);

void registerNativeMemory(Device& device, backend::MemoryKind kind, void* start, size_t bytes);
void unregisterNativeMemory(void* start);

// Where the device's kernels find an address of an allocation.
void* devicePointerOf(const Allocation& allocation, const void* address, Device& device);

}  // namespace chip::core
