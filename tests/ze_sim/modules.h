// Modules: SPIR-V that the profile accepts, built by the executor.
#pragma once

#include <map>
#include <vector>

#include "ze_sim/objects.h"
#include "ze_sim/protocol.h"

namespace ze_sim {

struct EntryPoint {
  std::vector<ArgumentKind> parameters;
  uint32_t subgroupSize = 0;  // that it requires
  // Without this, Intel's driver ignores the flags for indirect access.
  bool makesPointers = false;
};

struct Module : Object {
  static constexpr const char* kKind = "module";
  uint32_t device;
  std::string image;
  bool hasWideOffsets;  // built for buffers over 4 GB
  std::map<std::string, EntryPoint> entryPoints;
  void* program;  // the executor's
};

}  // namespace ze_sim
