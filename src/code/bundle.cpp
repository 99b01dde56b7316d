#include "code/bundle.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "support/error.h"

namespace chip::code {
namespace {

constexpr std::string_view kMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view kCompressedMagic = "CCOB";
constexpr uint64_t kMostEntries = 1 << 20;
constexpr size_t kMostBytes = size_t{1} << 32;

std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw Error(Failure::InvalidCode, "the offload bundle is truncated or damaged");
  return bytes.substr(offset, size);
}

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : bytes_(bytes) {}

  std::string_view take(uint64_t size) {
    const std::string_view taken = slice(bytes_, position_, size);
    position_ += size;
    return taken;
  }

  uint64_t number() {
    uint64_t value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

 private:
  std::string_view bytes_;
  uint64_t position_ = 0;
};

void appendNumber(std::string& bytes, uint64_t value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

bool isBundle(std::string_view bytes) {
  return bytes.starts_with(kCompressedMagic) || bytes.starts_with(kMagic);
}

std::vector<BundleEntry> readBundle(std::string_view bytes) {
  if (bytes.starts_with(kCompressedMagic)) {
    throw Error(Failure::Unsupported,
                "compressed device code is not supported; compile without --offload-compress");
  }
  Cursor cursor(bytes);
  if (cursor.take(kMagic.size()) != kMagic)
    throw Error(Failure::InvalidCode, "the device code is not an offload bundle");
  const uint64_t count = cursor.number();
  if (count > kMostEntries)
    throw Error(Failure::InvalidCode, "the offload bundle claims more than 1,048,576 entries");
  std::vector<BundleEntry> entries;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t offset = cursor.number();
    const uint64_t size = cursor.number();
    entries.push_back({cursor.take(cursor.number()), slice(bytes, offset, size)});
  }
  return entries;
}

std::string_view bundleStartingAt(const void* start) {
  const char* const first = static_cast<const char*>(start);
  const char* end = first + kMagic.size() + sizeof(uint64_t);
  for (const BundleEntry& entry : readBundle({first, kMostBytes}))
    end = std::max({end, entry.id.end(), entry.bytes.end()});
  return {first, end};
}

std::string writeBundle(const std::vector<BundleEntry>& entries) {
  std::string bytes(kMagic);
  appendNumber(bytes, entries.size());
  uint64_t offset = bytes.size();
  for (const BundleEntry& entry : entries) offset += 3 * sizeof(uint64_t) + entry.id.size();
  for (const BundleEntry& entry : entries) {
    appendNumber(bytes, offset);
    appendNumber(bytes, entry.bytes.size());
    appendNumber(bytes, entry.id.size());
    bytes += entry.id;
    offset += entry.bytes.size();
  }
  for (const BundleEntry& entry : entries) bytes += entry.bytes;
  return bytes;
}

}  // namespace chip::code
