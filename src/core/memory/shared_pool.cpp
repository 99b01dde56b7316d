#include "core/memory/shared_pool.h"

#include <unistd.h>
#include <cstring>

#include "core/memory/shared_memory.h"

namespace chip::core {
namespace {

// What the file of an exported pool holds.
struct PoolFile {
  char kind[8] = {'C', 'H', 'I', 'P', 'P', 'O', 'O', 'L'};
  uint64_t pool = 0;
};

}  // namespace

Descriptor exportPool(const MemoryPool& pool) {
  require(pool.sharing().id);
  const PoolFile contents{.pool = pool.sharing().id};
  Descriptor file = Descriptor::memoryFile("hipMemPool", 0);
  if (write(file.get(), &contents, sizeof contents) < 0) failSystemCall("write");
  return file;
}

hipMemPool_t importPool(Device& device, int descriptor) {
  PoolFile contents;
  require(pread(descriptor, &contents, sizeof contents, 0) == sizeof contents &&
          std::memcmp(contents.kind, PoolFile().kind, sizeof contents.kind) == 0);
  sharingOf(device);
  return MemoryPool::create(device, 0, {contents.pool, true});
}

PoolPointer exportPoolPointer(Allocation& allocation) {
  require(allocation.pool && allocation.pool->sharing().id);
  return {exportMemory(allocation), allocation.pool->sharing().id};
}

void* importPoolPointer(const MemoryPool& pool, const PoolPointer& exported) {
  require(pool.sharing().isImported && pool.sharing().id == exported.pool);
  return importMemory(pool.device(), exported.token, Allocation::Origin::Imported)->start;
}

}  // namespace chip::core
