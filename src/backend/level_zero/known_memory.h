// The memory, of any kind and device, whose lifetime this backend sees. All are thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>

namespace chip::backend::level_zero::known_memory {

void add(const void* start, size_t bytes);
void remove(const void* start);
bool holds(const void* address);

// The number of removals so far. A driver binds a pointer argument to its allocation, so arguments
// must be set again when this changes: the same address may now be in another allocation.
uint64_t removals();

}  // namespace chip::backend::level_zero::known_memory
