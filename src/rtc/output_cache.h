// Keeps hiprtc's outputs in the disk cache, with the contents of the files that they came from.
#pragma once

#include <filesystem>
#include <optional>

#include "code/disk_cache.h"
#include "rtc/compiler.h"

namespace chip::rtc {

// The place of one output. Make it before reading any input.
class CacheEntry {
 public:
  // The toolchain's identity is added to the parts.
  explicit CacheEntry(const Strings& keyParts, Strings includeFolders = {});

  // Nothing if a file has changed since, or a new one may hide it.
  std::optional<Output> load() const;
  void store(const Output& output, const Strings& filesRead) const;

 private:
  code::DiskCache cache_ = code::DiskCache::fromSettings();
  std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
  std::string key_;
  Strings includeFolders_;
};

}  // namespace chip::rtc
