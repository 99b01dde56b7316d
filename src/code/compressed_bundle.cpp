#include "code/compressed_bundle.h"

#include <zlib.h>
#include <zstd.h>

#include "code/bundle.h"
#include "code/cursor.h"
#include "support/text.h"

namespace chip::code {
namespace {

constexpr std::string_view kMagic = "CCOB";
constexpr uint64_t kBestRatio = 1 << 15;  // that either method can reach
enum Method { kZlib, kZstd };

struct Header {
  explicit Header(std::string_view bytes) {
    Cursor cursor(bytes);
    cursor.take(kMagic.size());
    const uint64_t version = cursor.number(2);
    method = cursor.number(2);
    if (version < 1 || version > 3 || method > kZstd) {
      throw Error(Failure::InvalidCode,
                  concat("the compressed bundle has version ", version, " and method ", method,
                         "; CHIP reads versions 1 to 3, with zlib or zstd"));
    }
    const size_t sizeBytes = version == 3 ? 8 : 4;
    if (version > 1) total = cursor.number(sizeBytes);
    expandedSize = cursor.number(sizeBytes);
    cursor.number();  // a hash, which names the contents
    size = cursor.position();
    if (expandedSize > kMostBundleBytes)
      throw Error(Failure::InvalidCode, "the compressed bundle claims to hold more than 4 GiB");
    payload = version > 1 ? slice(bytes, size, total - size) : bytes.substr(size);
    if (expandedSize / kBestRatio > payload.size()) throw damagedBundle();
  }

  uint64_t method = 0;
  uint64_t size = 0;
  uint64_t total = 0;  // version 1 does not say
  uint64_t expandedSize = 0;
  std::string_view payload;
};

// Both give the number of bytes that they read.
size_t expandZlib(std::string_view payload, char* to, size_t size) {
  uLongf written = size;
  uLong read = payload.size();
  const int status = uncompress2(reinterpret_cast<Bytef*>(to), &written,
                                 reinterpret_cast<const Bytef*>(payload.data()), &read);
  if (status != Z_OK || written != size) throw damagedBundle();
  return read;
}

size_t expandZstd(std::string_view payload, char* to, size_t size) {
  const size_t read = ZSTD_findFrameCompressedSize(payload.data(), payload.size());
  if (ZSTD_isError(read) || ZSTD_decompress(to, size, payload.data(), read) != size)
    throw damagedBundle();
  return read;
}

}  // namespace

bool isCompressedBundle(std::string_view bytes) { return bytes.starts_with(kMagic); }

size_t compressedBundleSize(std::string_view bytes) {
  const Header header(bytes);
  return header.total ? header.total : ExpandedBundle(bytes).compressedSize();
}

ExpandedBundle::ExpandedBundle(std::string_view bytes) {
  const Header header(bytes);
  size_ = header.expandedSize;
  // Left untouched, so that a size which is false costs no memory.
  bytes_ = std::make_unique_for_overwrite<char[]>(size_);
  const auto expand = header.method == kZlib ? expandZlib : expandZstd;
  compressedSize_ = header.size + expand(header.payload, bytes_.get(), size_);
}

}  // namespace chip::code
