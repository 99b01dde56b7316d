#pragma once

namespace chip::rtc {

// With its index, the name of the variable that holds the address which a name expression gives.
inline constexpr const char* kNameMarker = "__chip_name_";

}  // namespace chip::rtc
