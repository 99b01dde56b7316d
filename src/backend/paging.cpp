#include "backend/paging.h"

#include <map>
#include <mutex>

#include "support/fatal_signals.h"

namespace chip::backend {
namespace {

struct Pagers {
  std::mutex mutex;
  std::map<Api, Pager> byApi;
};

Pagers& pagers() {
  static auto* const all = new Pagers;  // memory may be allocated during exit
  return *all;
}

bool isPaged(const DeviceInfo& device, MemoryKind kind) {
  return kind == MemoryKind::Shared && device.migratesWholeAllocations;
}

}  // namespace

void watchForPager(Api api, const std::function<void()>& call) {
  const std::lock_guard lock(pagers().mutex);
  const Pager before = installedPager();
  call();
  const Pager after = installedPager();
  if (after.sa_handler != before.sa_handler) pagers().byApi[api] = after;
}

void* allocatePaged(const DeviceInfo& device, MemoryKind kind, size_t bytes,
                    const std::function<void*()>& allocate) {
  if (!isPaged(device, kind)) return allocate();
  void* start = nullptr;
  watchForPager(device.api, [&] { start = allocate(); });
  if (start) adoptPaged(device, kind, start, bytes);
  return start;
}

void adoptPaged(const DeviceInfo& device, MemoryKind kind, void* start, size_t bytes) {
  if (!isPaged(device, kind)) return;
  const std::lock_guard lock(pagers().mutex);
  // If none has appeared, another library had the driver install it.
  startPaging(start, bytes, pagers().byApi.try_emplace(device.api, installedPager()).first->second);
}

}  // namespace chip::backend
