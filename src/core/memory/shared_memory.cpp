#include "core/memory/shared_memory.h"

#include <algorithm>
#include <tuple>

#include "core/devices/device.h"
#include "core/devices/failures.h"
#include "core/memory/malloc.h"

namespace chip::core {
namespace {

// Drivers share whole slabs, and may refuse to open one twice.
struct OpenedSlab {
  using Key = std::tuple<const Device*, uint64_t, std::string>;

  OpenedSlab(Device& device, const backend::ExportedAllocation& exported, size_t bytes)
      : sharing(sharingOf(device)), start(static_cast<char*>(sharing.open(exported, bytes))) {}
  ~OpenedSlab() {
    try {
      sharing.close(start);
    } catch (...) {
      reportException("closing another process's memory");
    }
  }

  backend::Sharing& sharing;
  char* const start;
};

struct Opening {
  std::weak_ptr<Allocation> allocation;
  int count = 0;
};

struct SharedMemory {
  std::mutex exportsMutex;  // guards Allocation::ipcExport
  std::mutex slabsMutex;
  std::map<OpenedSlab::Key, std::weak_ptr<OpenedSlab>> slabs;
  std::mutex openingsMutex;
  std::map<std::pair<const Device*, Token>, Opening> openings;
};

std::shared_ptr<OpenedSlab> openSlab(Device& device, const ExportedRange& range) {
  auto& all = immortal<SharedMemory>();
  const std::lock_guard lock(all.slabsMutex);
  std::erase_if(all.slabs, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<OpenedSlab>& known =
      all.slabs[{&device, factsOf(range.exported.file->get()).inode, range.exported.description}];
  std::shared_ptr<OpenedSlab> slab = known.lock();
  if (!slab)
    known = slab = std::make_shared<OpenedSlab>(device, range.exported, range.offset + range.bytes);
  return slab;
}

}  // namespace

backend::Sharing& sharingOf(Device& device) {
  if (backend::Sharing* sharing = device.driver().sharing()) return *sharing;
  refuse(hipErrorNotSupported,
         concat(device.info().platformName, " has no way to share the memory of ",
                device.info().name, " between processes; Level Zero and CPU drivers do"));
}

Token exportMemory(Allocation& allocation) {
  backend::Sharing& sharing = sharingOf(*allocation.device);
  const std::lock_guard lock(immortal<SharedMemory>().exportsMutex);
  if (!allocation.ipcExport) {
    auto [exported, offset] = sharing.exportRange(allocation.start, allocation.bytes);
    allocation.ipcExport = std::make_shared<IpcExport>(
        IpcKind::Memory, ExportedRange{std::move(exported), offset, allocation.bytes});
  }
  return allocation.ipcExport->token();
}

AllocationPtr importMemory(Device& device, const Token& token, Allocation::Origin origin) {
  sharingOf(device);
  const ExportedRange range = fetch(IpcKind::Memory, token);
  const std::shared_ptr<OpenedSlab> slab = openSlab(device, range);
  AllocationPtr allocation = describeAllocation(origin, backend::MemoryKind::Device, device,
                                                slab->start + range.offset, range.bytes);
  allocation->source = slab;
  if (!addAllocation(allocation))
    refuse(hipErrorAlreadyMapped, "this memory is still open under an earlier handle");
  return allocation;
}

void* openMemory(Device& device, const Token& token) {
  if (token.kind == IpcKind::Memory && token.isFromThisProcess())
    refuse(hipErrorInvalidContext, "a process cannot open its own handle");
  auto& all = immortal<SharedMemory>();
  const std::lock_guard lock(all.openingsMutex);
  const std::pair key(&device, token);
  const auto known = all.openings.find(key);
  AllocationPtr allocation =
      known == all.openings.end() ? nullptr : known->second.allocation.lock();
  if (!allocation) {
    allocation = importMemory(device, token, Allocation::Origin::Opened);
    all.openings[key] = {allocation};
  }
  ++all.openings[key].count;
  return allocation->start;
}

void closeMemory(void* start) {
  const AllocationPtr allocation = findAllocation(start);
  auto& all = immortal<SharedMemory>();
  std::unique_lock lock(all.openingsMutex);
  const auto opening = std::ranges::find_if(all.openings, [&](const auto& entry) {
    return entry.second.allocation.lock() == allocation;
  });
  require(allocation && allocation->start == start && opening != all.openings.end());
  if (--opening->second.count > 0) return;
  all.openings.erase(opening);
  lock.unlock();
  freeMemory(allocation);
}

}  // namespace chip::core
