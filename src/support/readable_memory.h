// Bounds for data that a caller hands over without a size.
#pragma once

#include <string_view>

namespace chip {

// The bytes from `start` to the first page that cannot be read, but no more than `most`.
std::string_view readableFrom(const void* start, size_t most);

}  // namespace chip
