#include "code/hash.h"

#include <xxhash.h>

#include <cinttypes>
#include <cstdio>

namespace chip::code {

std::string hashOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  std::string text(kHashLength, '0');
  std::snprintf(text.data(), text.size() + 1, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return text;
}

}  // namespace chip::code
