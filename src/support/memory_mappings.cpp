#include "support/memory_mappings.h"

#include <cinttypes>
#include <cstdio>
#include <fstream>

namespace chip {

std::vector<MemoryMapping> mappingsOver(const void* start, size_t bytes) {
  const auto first = reinterpret_cast<uintptr_t>(start);
  std::vector<MemoryMapping> found;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    uintptr_t low = 0, high = 0;
    char access[5] = {};
    int pathStart = 0;
    std::sscanf(line.c_str(), "%" SCNxPTR "-%" SCNxPTR " %4s %*s %*s %*s %n", &low, &high, access,
                &pathStart);
    if (high <= first) continue;
    if (low > first && low - first >= bytes) break;
    found.push_back(
        {low, high, access[0] == 'r', access[1] == 'w', access[3] == 's', line.substr(pathStart)});
  }
  return found;
}

}  // namespace chip
