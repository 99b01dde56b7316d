// The version of HIP, as ROCm's tools print it.
#pragma once

#include <hip/hip_version.h>

#include "support/text.h"

namespace chip::tools {

inline std::string hipVersion() {
  return concat(HIP_VERSION_MAJOR, '.', HIP_VERSION_MINOR, '.', HIP_VERSION_PATCH, "-0");
}

}  // namespace chip::tools
