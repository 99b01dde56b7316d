// Reads a bundle's bytes in order. Reading past their end throws Failure::InvalidCode.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "support/error.h"

namespace chip::code {

inline Error damagedBundle() {
  return {Failure::InvalidCode, "the offload bundle is truncated or damaged"};
}

inline std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw damagedBundle();
  return bytes.substr(offset, size);
}

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : bytes_(bytes) {}

  size_t position() const { return position_; }

  std::string_view take(uint64_t size) {
    const std::string_view taken = slice(bytes_, position_, size);
    position_ += size;
    return taken;
  }

  uint64_t number(size_t size = sizeof(uint64_t)) {
    uint64_t value = 0;
    std::memcpy(&value, take(size).data(), size);
    return value;
  }

 private:
  std::string_view bytes_;
  uint64_t position_ = 0;
};

}  // namespace chip::code
