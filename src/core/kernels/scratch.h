// Memory for the local arrays of a CPU's blocks, where a thread's stack is too small for them.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace chip::core {

// Equal slots, one for each running block. Slot 0 is a header of 32-bit words: the number of other
// slots, then an in-use flag for each. Untouched pages cost nothing.
class Scratch {
 public:
  Scratch(uint32_t slots, uint64_t slotBytes)
      : block_(std::calloc(slots + 2, slotBytes), std::free) {
    if (!block_) throw std::bad_alloc();
    size_t capacity = (slots + 2) * slotBytes;
    start_ = block_.get();
    std::align(kAlignment, (slots + 1) * slotBytes, start_, capacity);
    *static_cast<uint32_t*>(start_) = slots;
  }

  // The kernel's argument.
  void* const& start() const { return start_; }

 private:
  static constexpr size_t kAlignment = 4096;

  std::unique_ptr<void, void (*)(void*)> block_;
  void* start_;
};

}  // namespace chip::core
