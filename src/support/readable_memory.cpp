#include "support/readable_memory.h"

#include <algorithm>

#include "support/memory_mappings.h"

namespace chip {

std::string_view readableFrom(const void* start, size_t most) {
  const auto first = reinterpret_cast<uintptr_t>(start);
  const std::vector<MemoryMapping> mappings = mappingsOver(start, most);
  const bool isUnknown = mappings.empty() && mappingsOver(&first, 1).empty();
  uintptr_t end = isUnknown ? first + most : first;
  for (const MemoryMapping& mapping : mappings) {
    if (mapping.start > end || !mapping.isReadable) break;
    end = mapping.end;
  }
  return {static_cast<const char*>(start), std::min<size_t>(most, end - first)};
}

}  // namespace chip
