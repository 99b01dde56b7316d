// Asks the simulated driver for a fault.
#pragma once

#include <cstdlib>

#include "support/text.h"

namespace contract {

// Applies to the devices that are opened in its scope.
struct Injected {
  explicit Injected(const auto&... plan) {
    setenv("ZE_SIM_INJECT", chip::concat(plan...).c_str(), 1);
  }
  ~Injected() { unsetenv("ZE_SIM_INJECT"); }
};

}  // namespace contract
