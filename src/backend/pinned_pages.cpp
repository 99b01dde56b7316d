#include "backend/pinned_pages.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <vector>

#include "support/memory_mappings.h"

namespace chip::backend {
namespace {

// Linux refuses to pin for long the pages that are read-only, a device's, or written back to a
// disk.
bool canBePinned(const MemoryMapping& mapping) {
  const auto isIn = [&](const char* place) { return mapping.path.starts_with(place); };
  return mapping.isWritable &&
         (!mapping.isShared || mapping.path.empty() ||
          std::ranges::any_of(
              std::array{"/dev/zero", "/dev/shm/", "/memfd:", "/SYSV", "/anon_hugepage"}, isIn));
}

}  // namespace

// Neighbours may share the page at either end, so each of those is a run of its own.
std::shared_ptr<void> PinnedPages::pin(void* start, size_t bytes) {
  if (!std::ranges::all_of(mappingsOver(start, bytes), canBePinned)) return nullptr;
  const uintptr_t page = getpagesize();
  const auto first = reinterpret_cast<uintptr_t>(start), end = first + bytes;
  std::vector<uintptr_t> cuts{first & -page, (first + page - 1) & -page, end & -page,
                              (end + page - 1) & -page};
  std::ranges::sort(cuts);
  const auto uses = std::make_shared<std::vector<std::shared_ptr<void>>>();
  for (size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i] == cuts[i - 1]) continue;
    uses->push_back(use(reinterpret_cast<char*>(cuts[i - 1]), cuts[i] - cuts[i - 1]));
    if (!uses->back()) return nullptr;
  }
  return uses;
}

std::shared_ptr<void> PinnedPages::use(char* start, size_t bytes) {
  std::unique_lock lock(mutex_);
  auto run = runs_.find(start);
  if (run == runs_.end()) {
    std::shared_ptr<void> pinned = pin_(start, bytes);
    if (!pinned) return nullptr;
    run = runs_.emplace(start, Run{bytes, std::move(pinned)}).first;
    hasRuns_ = true;
  }
  if (run->second.bytes != bytes) return nullptr;
  ++run->second.users;
  lock.unlock();
  return {start, [this, run](void*) {
            const std::lock_guard lock(mutex_);
            if (--run->second.users == 0) runs_.erase(run);
            hasRuns_ = !runs_.empty();
          }};
}

size_t PinnedPages::bytesInOneRun(const void* start, size_t bytes) const {
  if (!hasRuns_) return bytes;
  const auto* first = static_cast<const char*>(start);
  const std::lock_guard lock(mutex_);
  const auto after = runs_.upper_bound(first);
  if (after == runs_.begin()) return bytes;
  const char* end = std::prev(after)->first + std::prev(after)->second.bytes;
  return first < end ? std::min<size_t>(bytes, end - first) : bytes;
}

}  // namespace chip::backend
