#include "code/bundle.h"

#include <algorithm>

#include "code/cursor.h"

namespace chip::code {
namespace {

constexpr std::string_view kMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr uint64_t kMostEntries = 1 << 20;

void appendNumber(std::string& bytes, uint64_t value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

bool isBundle(std::string_view bytes) { return bytes.starts_with(kMagic); }

std::vector<BundleEntry> readBundle(std::string_view bytes) {
  bytes = bytes.substr(0, kMostBundleBytes);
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

size_t bundleSize(std::string_view bytes) {
  const char* end = bytes.data() + kMagic.size() + sizeof(uint64_t);
  for (const BundleEntry& entry : readBundle(bytes))
    end = std::max({end, entry.id.end(), entry.bytes.end()});
  return end - bytes.data();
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
