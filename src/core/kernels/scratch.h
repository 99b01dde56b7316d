// Memory for the local arrays of a CPU's blocks, where a thread's stack is too small for them.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>

namespace chip::core {

// Equal slots, of which each running block holds one. The first holds 32-bit words instead: the
// number of the others, and then a flag for each that is taken. Pages cost nothing until used.
class Scratch {
 public:
  Scratch(uint32_t slots, uint64_t slotBytes)
      : block_(std::calloc(slots + 2, slotBytes), std::free) {
    if (!block_) throw std::bad_alloc();
    size_t room = (slots + 2) * slotBytes;
    start_ = block_.get();
    std::align(kAlignment, (slots + 1) * slotBytes, start_, room);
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
