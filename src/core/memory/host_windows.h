// AMD's GPUs map all their memory for the host, and programs such as RAJA write to hipMalloc's
// memory directly. Where a driver only reserves those addresses, the host's fault opens a window: a
// copy of the pages round it. Its changes go back to the device when it closes.
#pragma once

#include "core/devices/device.h"

namespace chip::core {

// Thread-safe.
class HostWindows {
 public:
  // For a slab of device memory. Does nothing unless the program was built for an AMD chip.
  static void allow(Device& device, char* slab, size_t bytes);
  // Before such a slab is freed.
  static void forbid(char* slab);

  // For each submission and synchronisation. Windows also close by themselves within milliseconds,
  // so that the host and a running kernel see each other's flags.
  static void closeAll() {
    if (anyIsOpen_) closeOpenOnes();
  }

 private:
  friend class WindowTable;

  static void closeOpenOnes();

  inline static std::atomic<bool> anyIsOpen_ = false;
};

}  // namespace chip::core
