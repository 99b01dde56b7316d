#include "core/memory/advice.h"

#include <optional>

#include "core/base/refusal.h"
#include "core/memory/heap.h"

namespace chip::core {

template <class Visit>
void Advice::visit(size_t offset, size_t bytes, Visit visitRun) {
  constexpr size_t kPage = 4096;
  const std::lock_guard lock(mutex_);
  const auto splitAt = [&](size_t place) {
    return runs_.emplace(place, std::prev(runs_.upper_bound(place))->second).first;
  };
  const auto end = splitAt(roundUp(offset + bytes, kPage));
  for (auto run = splitAt(offset / kPage * kPage); run != end; ++run) visitRun(run->second);
}

void Advice::advise(size_t offset, size_t bytes, hipMemoryAdvise advice, int device) {
  visit(offset, bytes, [&](Hints& hints) {
    switch (advice) {
      case hipMemAdviseSetReadMostly:
      case hipMemAdviseUnsetReadMostly:
        hints.readMostly = advice == hipMemAdviseSetReadMostly;
        return;
      case hipMemAdviseSetPreferredLocation:
      case hipMemAdviseUnsetPreferredLocation:
        hints.preferredLocation =
            advice == hipMemAdviseSetPreferredLocation ? device : hipInvalidDeviceId;
        return;
      case hipMemAdviseSetAccessedBy:
        hints.accessedBy.insert(device);
        return;
      case hipMemAdviseUnsetAccessedBy:
        hints.accessedBy.erase(device);
        return;
      case hipMemAdviseSetCoarseGrain:
      case hipMemAdviseUnsetCoarseGrain:
        hints.coarseGrained = advice == hipMemAdviseSetCoarseGrain;
        return;
    }
    refuse(hipErrorInvalidValue);
  });
}

void Advice::notePrefetch(size_t offset, size_t bytes, int device) {
  visit(offset, bytes, [&](Hints& hints) { hints.lastPrefetch = device; });
}

Advice::Hints Advice::common(size_t offset, size_t bytes) {
  std::optional<Hints> all;
  visit(offset, bytes, [&](const Hints& hints) {
    if (!all) all = hints;
    all->readMostly &= hints.readMostly;
    all->coarseGrained &= hints.coarseGrained;
    if (all->preferredLocation != hints.preferredLocation)
      all->preferredLocation = hipInvalidDeviceId;
    if (all->lastPrefetch != hints.lastPrefetch) all->lastPrefetch = hipInvalidDeviceId;
    std::erase_if(all->accessedBy, [&](int device) { return !hints.accessedBy.contains(device); });
  });
  return all.value_or(Hints{});
}

}  // namespace chip::core
