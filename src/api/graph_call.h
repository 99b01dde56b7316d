// The boundary for calls that read or change graphs.
#pragma once

#include "api/call.h"
#include "core/graphs/graph.h"

namespace chip::api {

template <class Body>
hipError_t graphCall(Body body, hipError_t afterExit = hipErrorDeinitialized,
                     const char* name = __builtin_FUNCTION()) {
  const auto locked = [&] {
    const auto lock = core::lockGraphs();
    body();
  };
  return call(locked, afterExit, name);
}

}  // namespace chip::api
