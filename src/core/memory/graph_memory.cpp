#include "core/memory/graph_memory.h"

#include "core/devices/device.h"

namespace chip::core {
namespace {

struct GraphMemoryLedger {
  std::mutex mutex;  // also guards whether each GraphMemory is allocated
  // Indexed by hipGraphMemAttributeType, where each peak follows its current figure.
  std::map<const Device*, std::array<uint64_t, 4>> statistics;
};

std::mutex& ledgerMutex() { return immortal<GraphMemoryLedger>().mutex; }

}  // namespace

std::shared_ptr<GraphMemory> GraphMemory::make(Device& device, size_t bytes) {
  AllocationPtr allocation =
      makeAllocation(Allocation::Origin::Graph, backend::MemoryKind::Device, device, bytes);
  auto memory = std::make_shared<GraphMemory>();
  allocation->graphMemory = memory;
  memory->allocation_ = allocation;
  std::unique_lock lock(ledgerMutex());
  memory->count(hipGraphMemAttrReservedMemCurrent, 1);
  lock.unlock();
  addNewAllocation(std::move(allocation));
  return memory;
}

GraphMemory::~GraphMemory() {
  removeAllocation(*allocation_);
  const std::lock_guard lock(ledgerMutex());
  count(hipGraphMemAttrReservedMemCurrent, -1);
}

void GraphMemory::count(hipGraphMemAttributeType current, int sign) const {
  auto& figures = immortal<GraphMemoryLedger>().statistics[allocation_->device];
  figures[current] += sign * allocation_->bytes;
  figures[current + 1] = std::max(figures[current + 1], figures[current]);
}

bool GraphMemory::isAllocated() const {
  const std::lock_guard lock(ledgerMutex());
  return whileAllocated_ != nullptr;
}

void GraphMemory::markAllocated() {
  const std::lock_guard lock(ledgerMutex());
  if (!whileAllocated_) count(hipGraphMemAttrUsedMemCurrent, 1);
  whileAllocated_ = shared_from_this();
}

bool GraphMemory::markFreed() {
  std::shared_ptr<GraphMemory> self;  // outlives the lock
  const std::lock_guard lock(ledgerMutex());
  self.swap(whileAllocated_);
  if (self) count(hipGraphMemAttrUsedMemCurrent, -1);
  return self != nullptr;
}

uint64_t GraphMemory::statistic(const Device& device, hipGraphMemAttributeType which) {
  require(static_cast<unsigned>(which) <= hipGraphMemAttrReservedMemHigh);
  const std::lock_guard lock(ledgerMutex());
  return immortal<GraphMemoryLedger>().statistics[&device][which];
}

void GraphMemory::resetPeak(const Device& device, hipGraphMemAttributeType which) {
  const std::lock_guard lock(ledgerMutex());
  immortal<GraphMemoryLedger>().statistics[&device][which] = 0;
}

}  // namespace chip::core
