// Memory pools, and their allocations, that other processes import.
#pragma once

#include "core/ipc/file_exchange.h"
#include "core/memory/pool.h"

namespace chip::core {

struct PoolPointer {
  Token token;
  uint64_t pool;
};

Descriptor exportPool(const MemoryPool& pool);
hipMemPool_t importPool(Device& device, int descriptor);
PoolPointer exportPoolPointer(Allocation& allocation);
void* importPoolPointer(const MemoryPool& pool, const PoolPointer& exported);

}  // namespace chip::core
