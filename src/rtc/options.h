// The options that programs give hiprtc, which are Clang's, AMD's and NVRTC's.
#pragma once

#include <span>

#include "code/amd_target.h"
#include "rtc/compiler.h"

namespace chip::rtc {

// Those given, then those of HIPRTC_COMPILE_OPTIONS_APPEND, as the compiler driver takes them.
Strings driverOptions(std::span<const char* const> given,
                      const std::optional<code::AmdTarget>& reported);

}  // namespace chip::rtc
