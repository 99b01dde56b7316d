#pragma once

#include <cstddef>
#include <cstdint>

namespace chip::hipsparse {

// Cuts a program's buffer into arrays. Without a buffer, the same calls measure the one needed.
class Arena {
 public:
  explicit Arena(void* buffer = nullptr) : start_(reinterpret_cast<uintptr_t>(buffer)) {}

  template <class T>
  T* take(int64_t count) {
    const uintptr_t address = (start_ + used_ + kAlignment - 1) / kAlignment * kAlignment;
    used_ = address - start_ + count * sizeof(T);
    return reinterpret_cast<T*>(address);
  }

  // With room to align any buffer. Never 0, as a null buffer means a query to some calls.
  size_t bytes() const { return used_ + kAlignment; }

 private:
  static constexpr size_t kAlignment = 256;
  uintptr_t start_;
  size_t used_ = 0;
};

// The size of buffer from which Parts(arena, arguments...) takes its arrays.
template <class Parts>
size_t bytesFor(const auto&... arguments) {
  Arena arena;
  [[maybe_unused]] const Parts parts(arena, arguments...);
  return arena.bytes();
}

}  // namespace chip::hipsparse
