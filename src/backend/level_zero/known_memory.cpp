#include "backend/level_zero/known_memory.h"

#include <atomic>
#include <map>
#include <mutex>

namespace chip::backend::level_zero::known_memory {
namespace {

struct Table {
  std::mutex mutex;
  std::map<const void*, const void*> ends;  // by start
};

// Memory may be allocated before main, and freed after it.
Table& table() {
  static auto* const one = new Table;
  return *one;
}

constinit std::atomic<uint64_t> removalCount = 0;

}  // namespace

void add(const void* start, size_t bytes) {
  const std::lock_guard lock(table().mutex);
  table().ends[start] = static_cast<const char*>(start) + bytes;
}

void remove(const void* start) {
  const std::lock_guard lock(table().mutex);
  table().ends.erase(start);
  ++removalCount;
}

bool holds(const void* address) {
  const std::lock_guard lock(table().mutex);
  const auto after = table().ends.upper_bound(address);
  return after != table().ends.begin() && address < std::prev(after)->second;
}

uint64_t removals() { return removalCount; }

}  // namespace chip::backend::level_zero::known_memory
