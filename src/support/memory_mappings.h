// What the process has mapped.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace chip {

struct MemoryMapping {
  uintptr_t start = 0;
  uintptr_t end = 0;
  bool isReadable = false;
  bool isWritable = false;
  bool isShared = false;
  std::string path;  // or a label such as [heap]; empty for anonymous memory
};

// Those that overlap the range, in order. None where /proc is missing.
std::vector<MemoryMapping> mappingsOver(const void* start, size_t bytes);

}  // namespace chip
