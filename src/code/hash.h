#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace chip::code {

inline constexpr size_t kHashLength = 32;

// 128 bits as kHashLength hexadecimal digits. It detects accidents, not attacks.
std::string hashOf(std::string_view bytes);

}  // namespace chip::code
