// A device's memory.
//
// All addresses are in the process's one address space, and are the same for the host and for
// kernels. Calls may be slow, so core asks for large slabs and divides them itself. A backend does
// not track which commands use an allocation: the caller frees it only when none does.
#pragma once

#include <cstddef>
#include <cstdint>

namespace chip::backend {

enum class MemoryKind {
  Device,  // the host must not touch it
  Host,    // pinned; kernels use the same address, and need no copy or map
  Shared,  // as Host, but may migrate to the device, and supports atomics there
};

// Thread-safe.
class Allocator {
 public:
  virtual ~Allocator() = default;

  // Aligned to at least 256 bytes. Throws Failure::OutOfMemory.
  virtual void* allocate(MemoryKind kind, size_t bytes) = 0;
  // Does not wait: the caller knows that no command still uses the memory.
  virtual void free(void* allocation) = 0;
  // The Device memory that no process has allocated, where that can be known. It may be slow.
  virtual size_t freeBytes() { return SIZE_MAX; }
};

}  // namespace chip::backend
