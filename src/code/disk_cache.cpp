#include "code/disk_cache.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <random>
#include <vector>

#include "code/hash.h"
#include "support/files.h"
#include "support/log.h"
#include "support/settings.h"

namespace chip::code {
namespace {

namespace fs = std::filesystem;

// Eviction touches only these files, so the folder may hold others.
constexpr std::string_view kExtension = ".chip-kernel";
constexpr uint32_t kDefaultMegabytes = 1024;

fs::path chosenFolder() {
  if (const auto folder = readSetting(Setting::CacheFolder); folder && !folder->empty())
    return *folder;
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches && *caches)
    return fs::path(caches) / "chip";
  if (const char* home = std::getenv("HOME"); home && *home) return fs::path(home) / ".cache/chip";
  return {};
}

uint64_t chosenMegabytes() {
  const std::string text = readSetting(Setting::CacheMegabytes).value_or("");
  if (text.empty()) return kDefaultMegabytes;
  uint32_t megabytes = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), megabytes);
  if (error == std::errc() && *end == '\0') return megabytes;
  log(LogLevel::Warn, settingName(Setting::CacheMegabytes), '=', text,
      " is not a whole number of megabytes; using ", kDefaultMegabytes);
  return kDefaultMegabytes;
}

fs::path entryPath(const fs::path& folder, std::string_view key) {
  return folder / concat(hashOf(key), kExtension);
}

// An entry is the hash of its bytes, then the bytes.
std::optional<std::string> readEntry(const fs::path& path) try {
  if (!fs::exists(path)) return std::nullopt;
  const std::string entry = readFile(path);
  std::string bytes = entry.substr(std::min(entry.size(), kHashLength));
  if (entry.starts_with(hashOf(bytes))) return bytes;
  log(LogLevel::Info, "the cache entry ", path, " is damaged, and will be rebuilt");
  return std::nullopt;
} catch (const std::exception& error) {
  log(LogLevel::Info, "cannot read the kernel cache: ", error.what());
  return std::nullopt;
}

}  // namespace

DiskCache::DiskCache(fs::path folder, uint64_t capacityBytes, fs::path sharedFolder)
    : folder_(std::move(folder)),
      capacityBytes_(capacityBytes),
      sharedFolder_(std::move(sharedFolder)) {}

DiskCache DiskCache::fromSettings() {
  std::error_code unusable, absent;
  const fs::path folder = fs::absolute(chosenFolder(), unusable);
  // A hit would skip the passes that were asked for.
  if (!readSetting(Setting::DumpIr).value_or("").empty()) return {folder, 0};
  const fs::path shared =
      fs::absolute(readSetting(Setting::SharedCacheFolder).value_or(""), absent);
  const bool isWritable = !unusable && !fs::equivalent(folder, shared, absent);
  return {folder, isWritable ? chosenMegabytes() << 20 : 0, shared};
}

std::optional<std::string> DiskCache::load(std::string_view key) const {
  // Our own first: it has the replacement for a shared entry that the driver refused.
  if (capacityBytes_ != 0) {
    const fs::path path = entryPath(folder_, key);
    if (std::optional<std::string> bytes = readEntry(path)) {
      std::error_code readOnly;
      fs::last_write_time(path, fs::file_time_type::clock::now(), readOnly);
      return bytes;
    }
  }
  return sharedFolder_.empty() ? std::nullopt : readEntry(entryPath(sharedFolder_, key));
}

void DiskCache::store(std::string_view key, std::string_view bytes) const try {
  if (kHashLength + bytes.size() > capacityBytes_) return;
  fs::create_directories(folder_);
  // Process IDs repeat across the machines that share a folder.
  const fs::path partial = folder_ / concat(hashOf(key), '.', std::random_device()(), kExtension);
  writeFile(partial, concat(hashOf(bytes), bytes));
  fs::rename(partial, entryPath(folder_, key));
  if ((bytesUntilEviction_ -= static_cast<int64_t>(kHashLength + bytes.size())) > 0) return;
  bytesUntilEviction_ = static_cast<int64_t>(capacityBytes_ / 64);
  evict();
} catch (const std::exception& error) {
  log(LogLevel::Info, "cannot write the kernel cache: ", error.what());
}

DiskCache::Usage DiskCache::usageOf(const fs::path& folder) {
  Usage usage;
  std::error_code gone;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    const uint64_t size = file.file_size(gone);
    if (!gone && file.path().extension() == kExtension)
      usage = {usage.entries + 1, usage.bytes + size};
  }
  return usage;
}

void DiskCache::evict() const {
  struct Entry {
    fs::file_time_type used;
    uint64_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  uint64_t total = 0;
  std::error_code gone;  // other processes evict too
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    if (file.path().extension() != kExtension) continue;
    Entry entry{file.last_write_time(gone), file.file_size(gone), file.path()};
    if (gone) continue;
    total += entry.size;
    entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (const Entry& entry : entries) {
    if (total <= capacityBytes_) break;
    fs::remove(entry.path, gone);
    total -= entry.size;
  }
}

}  // namespace chip::code
