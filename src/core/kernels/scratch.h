// Memory for the local arrays of a CPU's blocks, where a thread's stack is too small for them.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <new>

namespace chip::core {

// Equal slots, one for each running block. Slot 0 is a header of 32-bit words: the number of other
// slots, then an in-use flag for each. Untouched pages cost nothing.
class Scratch {
 public:
  Scratch(uint32_t slots, uint64_t slotBytes)
      : bytes_((slots + 1) * slotBytes),
        start_(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (start_ == MAP_FAILED) throw std::bad_alloc();
    *static_cast<uint32_t*>(start_) = slots;
  }

  ~Scratch() { munmap(start_, bytes_); }

  // The kernel's argument. A reset frees the slots, which a block that faulted still holds.
  void* const& startIn(uint64_t generation) const {
    if (generation_ != generation) [[unlikely]] {
      const std::lock_guard lock(resetMutex_);
      auto* header = static_cast<uint32_t*>(start_);
      if (generation_ != generation) std::fill_n(header + 1, *header, 0);
      generation_ = generation;
    }
    return start_;
  }

 private:
  size_t bytes_;
  void* start_;
  mutable std::mutex resetMutex_;
  mutable std::atomic<uint64_t> generation_ = 0;
};

}  // namespace chip::core
