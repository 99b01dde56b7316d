// Lets kernels use the program's own memory, with a driver that pins whole pages, each only once.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

namespace chip::backend {

// Thread-safe.
class PinnedPages {
 public:
  // Pins a run of pages until its result is destroyed. Null if the driver refuses.
  using Pin = std::function<std::shared_ptr<void>(char* start, size_t bytes)>;

  explicit PinnedPages(Pin pin) : pin_(std::move(pin)) {}

  // As Device::pinHostMemory.
  std::shared_ptr<void> pin(void* start, size_t bytes);
  // How much of the range lies in the same run as its start; all of it if that is in none.
  size_t bytesInOneRun(const void* start, size_t bytes) const;

 private:
  struct Run {
    size_t bytes;
    std::shared_ptr<void> pinned;
    size_t users = 0;
  };

  std::shared_ptr<void> use(char* start, size_t bytes);

  const Pin pin_;
  mutable std::mutex mutex_;
  std::map<const char*, Run> runs_;
  std::atomic<bool> hasRuns_ = false;
};

}  // namespace chip::backend
