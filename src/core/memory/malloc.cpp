#include "core/memory/malloc.h"

#include <sys/mman.h>
#include <unistd.h>

#include "core/devices/device_list.h"
#include "core/devices/upcalls.h"
#include "core/memory/device_allocator.h"
#include "core/memory/graph_memory.h"
#include "core/memory/host_copies.h"
#include "core/memory/mirror.h"
#include "core/memory/pool.h"
#include "core/streams/stream_set.h"
#include "support/fatal_signals.h"

namespace chip::core {
namespace {

using backend::MemoryKind;
using Origin = Allocation::Origin;

// Any device may be copying host memory, and a peer may be using a device's.
void waitForUsers(const Allocation& allocation) {
  for (Device* device : devices()) {
    const bool mayUse = device == allocation.device || allocation.kind != MemoryKind::Device;
    if (!mayUse) continue;
    streamsOf(*device).drain();
    upcall::collectKernelOutput(*device);
  }
  resumePaging();
}

// With no stream, the memory is no longer in use on its own device.
void release(const AllocationPtr& allocation, Stream* stream) {
  std::shared_ptr<void> memory = allocation;
  if (allocation->origin == Origin::Graph) {
    const std::shared_ptr<GraphMemory> graphMemory = allocation->graphMemory.lock();
    require(graphMemory && graphMemory->markFreed());
    memory = graphMemory;
  } else {
    require(removeAllocation(*allocation));
  }
  if (allocation->pool) return allocation->pool->takeBack(*allocation, stream);
  if (stream) return stream->keepUntilDone(memory);
  for (Device* peer : devices()) {
    if (peer != allocation->device) streamsOf(*peer).keepUntilDone(memory);
  }
}

bool isMapped(void* start, size_t bytes) {
  const size_t intoPage = reinterpret_cast<uintptr_t>(start) % getpagesize();
  return msync(static_cast<char*>(start) - intoPage, intoPage + bytes, MS_ASYNC) == 0;
}

}  // namespace

bool awaitFrees(Device& device, size_t bytes) {
  if (bytes > device.info().memoryBytes) return false;
  std::vector<std::shared_ptr<Stream>> streams = streamsOf(device).busy();
  std::erase_if(streams, [](const auto& stream) { return stream->isKnownDone(stream->lastFree); });
  for (const std::shared_ptr<Stream>& stream : streams) stream->drain();
  return !streams.empty();
}

void* allocateMemory(Device& device, MemoryKind kind, size_t bytes, unsigned flags) {
  if (bytes == 0) return nullptr;
  AllocationPtr allocation = makeAllocation(Origin::Malloc, kind, device, bytes);
  allocation->flags = flags;
  char* start = allocation->start;
  addNewAllocation(std::move(allocation));
  return start;
}

AllocationPtr freeableAt(const void* start) {
  AllocationPtr allocation = findAllocation(start);
  if (allocation && allocation->start == start) {
    const Origin origin = allocation->origin;
    if (origin == Origin::Malloc || origin == Origin::Pool || origin == Origin::Graph ||
        origin == Origin::Imported)
      return allocation;
  }
  refuse(hipErrorInvalidValue, concat(start, " was never allocated, or has been freed already"));
}

void freeMemory(const AllocationPtr& allocation) {
  waitForUsers(*allocation);
  reconcileHostCopies();
  release(allocation, nullptr);
  MemoryPool::trimAll(*allocation->device);
}

void freeMemoryAfter(const AllocationPtr& allocation, Stream& stream) {
  stream.lastFree = stream.takeTicket();
  release(allocation, &stream);
}

void registerHostMemory(Device& device, void* start, size_t bytes, unsigned flags) {
  require(start && bytes && bytes <= PTRDIFF_MAX);
  if (!isMapped(start, bytes))
    refuse(hipErrorInvalidValue, concat("the process has no ", bytes, " bytes at ", start));
  const AllocationPtr existing = findAllocation(start);
  require(!existing || existing->origin == Origin::Registered);
  AllocationPtr allocation =
      describeAllocation(Origin::Registered, MemoryKind::Host, device, start, bytes);
  allocation->flags = flags;
  allocation->mirror = std::make_shared<Mirror>(allocation->start, bytes);
  require(addAllocation(allocation), hipErrorHostMemoryAlreadyRegistered);
  try {
    allocation->mirror->attach(device);
  } catch (...) {
    removeAllocation(*allocation);
    throw;
  }
}

void unregisterHostMemory(void* start) {
  require(start);
  const AllocationPtr allocation = findAllocation(start);
  require(allocation && allocation->start == start && allocation->origin == Origin::Registered,
          hipErrorHostMemoryNotRegistered);
  waitForUsers(*allocation);
  require(removeAllocation(*allocation), hipErrorHostMemoryNotRegistered);
  allocation->mirror->detach();
}

void registerNativeMemory(Device& device, MemoryKind kind, void* start, size_t bytes) {
  require(start && bytes && bytes <= PTRDIFF_MAX && !allocatorOf(device).reserves(start));
  const AllocationPtr allocation = describeAllocation(Origin::Foreign, kind, device, start, bytes);
  require(addAllocation(allocation), hipErrorAlreadyMapped);
  backend::Interop& interop = device.driver().interop();
  try {
    interop.adoptMemory(kind, start, bytes);
  } catch (...) {
    removeAllocation(*allocation);
    throw;
  }
  allocation->source = {start, [&interop](void* adopted) { interop.forgetMemory(adopted); }};
}

void unregisterNativeMemory(void* start) {
  const AllocationPtr allocation = findAllocation(start);
  require(allocation && allocation->start == start && allocation->origin == Origin::Foreign);
  for (Device* device : devices()) streamsOf(*device).drain();
  require(removeAllocation(*allocation));
}

void* devicePointerOf(const Allocation& allocation, const void* address, Device& device) {
  return allocation.mirror ? allocation.mirror->addressFor(device, address)
                           : const_cast<void*>(address);
}

}  // namespace chip::core
