// Formats a kernel's report of a bad access.
#pragma once

#include "code/check_abi.h"
#include "core/kernels/function.h"
#include "core/memory/memory_map.h"

namespace chip::core {

// What the host knew when it launched the kernel.
struct LaunchRecord {
  struct Pointer {
    uintptr_t value;
    uintptr_t base;  // what the kernel's offsets count from
  };

  std::shared_ptr<Function> function;
  std::shared_ptr<const MemoryMap> map;
  size_t dynamicSharedBytes = 0;
  std::vector<Pointer> pointers;  // one for each followed pointer
};

std::string explain(const code::BadAccess& report, const LaunchRecord& launch);

}  // namespace chip::core
