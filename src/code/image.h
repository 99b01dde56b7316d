#pragma once

#include <string>

#include "code/launch_facts.h"

namespace chip::code {

// What a driver builds: SPIR-V or PTX that holds one kernel, with signatureOf's parameters.
struct Image {
  std::string bytes;
  Coarsening coarsening = {};
};

}  // namespace chip::code
