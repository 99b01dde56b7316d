// The flags that devices and contexts share.
#pragma once

#include <bit>

#include "api/call.h"

namespace chip::api {

inline unsigned checkedDeviceFlags(unsigned flags) {
  requireFlags(flags, hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax);
  require(std::popcount(flags & hipDeviceScheduleMask) <= 1);
  return flags;
}

}  // namespace chip::api
