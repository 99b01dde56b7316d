#include "core/ipc/shared_memory.h"

#include <algorithm>
#include <tuple>

#include "core/memory/malloc.h"
#include "core/runtime.h"

namespace chip::core {
namespace {

// Drivers share whole slabs, and may refuse to open one twice.
struct OpenedSlab {
  using Key = std::tuple<const Device*, uint64_t, std::string>;

  OpenedSlab(Device& device, const backend::Parcel& parcel, size_t bytes)
      : sharing(sharingOf(device)), start(static_cast<char*>(sharing.open(parcel, bytes))) {}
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
  std::mutex offersMutex;  // guards Allocation::offer
  std::mutex slabsMutex;
  std::map<OpenedSlab::Key, std::weak_ptr<OpenedSlab>> slabs;
  std::mutex openingsMutex;
  std::map<std::pair<const Device*, Token>, Opening> openings;
};

std::shared_ptr<OpenedSlab> openSlab(Device& device, const Goods& goods) {
  auto& all = immortal<SharedMemory>();
  const std::lock_guard lock(all.slabsMutex);
  std::erase_if(all.slabs, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<OpenedSlab>& known =
      all.slabs[{&device, factsOf(goods.parcel.file->get()).inode, goods.parcel.description}];
  std::shared_ptr<OpenedSlab> slab = known.lock();
  if (!slab)
    known = slab = std::make_shared<OpenedSlab>(device, goods.parcel, goods.offset + goods.bytes);
  return slab;
}

}  // namespace

backend::Sharing& sharingOf(Device& device) {
  if (backend::Sharing* sharing = device.driver().sharing()) return *sharing;
  refuse(hipErrorNotSupported,
         concat(device.info().platformName, " has no way to share the memory of ",
                device.info().name, " between processes; Level Zero and CPU drivers do"));
}

Token offerMemory(Allocation& allocation) {
  backend::Sharing& sharing = sharingOf(*allocation.device);
  if (sharing.offerMovesPages(allocation.start, allocation.bytes)) {
    for (Device* device : devices()) device->streams().drain();
  }
  const std::lock_guard lock(immortal<SharedMemory>().offersMutex);
  if (!allocation.offer) {
    auto [parcel, offset] = sharing.offer(allocation.start, allocation.bytes);
    allocation.offer = std::make_shared<Offer>(Offered::Memory,
                                               Goods{std::move(parcel), offset, allocation.bytes});
  }
  return allocation.offer->token();
}

AllocationPtr importMemory(Device& device, const Token& token, Allocation::Origin origin) {
  sharingOf(device);
  const Goods goods = fetch(Offered::Memory, token);
  const std::shared_ptr<OpenedSlab> slab = openSlab(device, goods);
  AllocationPtr allocation = describeAllocation(origin, backend::MemoryKind::Device, device,
                                                slab->start + goods.offset, goods.bytes);
  allocation->source = slab;
  if (!addAllocation(allocation))
    refuse(hipErrorAlreadyMapped, "this memory is still open under an earlier handle");
  return allocation;
}

void* openMemory(Device& device, const Token& token) {
  if (token.kind == Offered::Memory && token.isFromThisProcess())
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
