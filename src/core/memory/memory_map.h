// The memory checker's picture of the address space: what kernels may use, and what was freed.
#pragma once

#include <algorithm>
#include <optional>

#include "core/diagnostics/options.h"
#include "core/memory/allocation.h"

namespace chip::core {

struct MemoryRange {
  uintptr_t start = 0;
  size_t bytes = 0;
  const char* noun = nullptr;
  std::string name;
  Device* owner = nullptr;
  bool isNameless = false;  // the runtime's own, or a variable that the host cannot name
  bool isRegistered = false;
  bool isReachable = true;  // by the device that the map is of
  bool isFreed = false;

  bool holds(uintptr_t address) const { return address - start < bytes; }
};

// As one device sees it at one moment.
struct MemoryMap {
  std::vector<MemoryRange> ranges;  // sorted
  uint64_t version = 0;
  bool changesUnannounced = false;  // graph memory can change without a new version

  static MemoryMap of(Device& device);
  bool isCurrent() const;
  const MemoryRange* rangeAt(uintptr_t address) const;
};

// Adds a red zone, so that an overrun does not land in the next allocation.
inline size_t withRedZone(size_t bytes) {
  if (!diagnostics().checksMemory || bytes > PTRDIFF_MAX) return bytes;
  return bytes + std::clamp<size_t>(bytes / 4, kBlockAlignment, size_t{1} << 20);
}

void noteMemoryChanged();

// Remembers a freed allocation, and keeps its addresses from being used again for a while.
void quarantine(const AllocationPtr& allocation);
// The device memory in quarantine, which counts as free.
size_t quarantinedBytes(const Device& device);
void releaseQuarantine(const Device& device);
std::optional<MemoryRange> freedRangeAt(uintptr_t address);

}  // namespace chip::core
