// HIP has a code of its own for a stream, event or array that does not exist any more.
#pragma once

#include <memory>

#include "core/base/refusal.h"

namespace chip::core {

// Takes what a table of handles found, and `kind` names it.
template <class Object>
std::shared_ptr<Object> unlessStale(std::shared_ptr<Object> found, const char* kind) {
  if (!found) refuse(hipErrorContextIsDestroyed, concat("the ", kind, " is destroyed or unknown"));
  return found;
}

}  // namespace chip::core
