// Built kernels on disk, shared between processes. Everything in it is disposable.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace chip::code {

// Never throws: a cache that cannot be read or written only costs time. Thread-safe.
class DiskCache {
 public:
  // A capacity of zero turns `folder` off. What that lacks is looked for in `sharedFolder`, which
  // is never written.
  DiskCache(std::filesystem::path folder, uint64_t capacityBytes,
            std::filesystem::path sharedFolder = {});

  // The cache that CHIP_CACHE_DIR, CHIP_CACHE_MB and CHIP_SHARED_CACHE_DIR describe.
  static DiskCache fromSettings();

  const std::filesystem::path& folder() const { return folder_; }
  const std::filesystem::path& sharedFolder() const { return sharedFolder_; }
  uint64_t capacityBytes() const { return capacityBytes_; }

  struct Usage {
    size_t entries = 0;
    uint64_t bytes = 0;
  };
  // Throws if the folder cannot be read.
  static Usage usageOf(const std::filesystem::path& folder);

  // Nothing if the entry is missing or damaged.
  std::optional<std::string> load(std::string_view key) const;

  // Replaces the entry atomically, then evicts the least recently used past the capacity, which
  // each process may overshoot by a sixty-fourth.
  void store(std::string_view key, std::string_view bytes) const;

 private:
  void evict() const;

  std::filesystem::path folder_;
  uint64_t capacityBytes_;
  std::filesystem::path sharedFolder_;
  // Listing the folder at every store would make building n kernels take n * n steps.
  mutable std::atomic<int64_t> bytesUntilEviction_ = 0;
};

}  // namespace chip::code
