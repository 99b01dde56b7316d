// How core and the API fail a call with a HIP error code.
#pragma once

#include <hip/hip_runtime_api.h>

#include <string>

#include "support/log.h"

namespace chip::core {

// Thrown up to the C boundary, which logs the reason, if there is one, and returns the code.
struct Refusal {
  hipError_t code;
  std::string reason;
  LogLevel level = LogLevel::Info;
};

[[noreturn]] void refuse(hipError_t code, std::string reason = {}, LogLevel level = LogLevel::Info);

template <class Condition>
void require(const Condition& condition, hipError_t code = hipErrorInvalidValue) {
  if (!condition) refuse(code);
}

inline void requireFlags(unsigned long long flags, unsigned long long known) {
  require((flags & ~known) == 0);
}

}  // namespace chip::core
