#include "support/readable_memory.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <string>

namespace chip {

std::string_view readableFrom(const void* start, size_t most) {
  const auto first = reinterpret_cast<uintptr_t>(start);
  std::ifstream maps("/proc/self/maps");
  uintptr_t end = maps ? first : first + most;
  for (std::string line; std::getline(maps, line);) {
    uintptr_t low = 0, high = 0;
    char access = '-';
    std::sscanf(line.c_str(), "%" SCNxPTR "-%" SCNxPTR " %c", &low, &high, &access);
    if (high <= end) continue;
    if (low > end || access != 'r') break;
    end = high;
  }
  return {static_cast<const char*>(start), std::min<size_t>(most, end - first)};
}

}  // namespace chip
