// The _spt calls: each is its namesake, with the null stream meaning hipStreamPerThread.
// table.cmake lists them in per_thread.inc.
#include <utility>

#include "core/base/thread_state.h"

#define CHIP_PER_THREAD(name, parameters, arguments)                          \
  hipError_t name##_spt parameters {                                          \
    bool& defaultsToOwnStream = chip::core::thisThread().defaultsToOwnStream; \
    const bool before = std::exchange(defaultsToOwnStream, true);             \
    const hipError_t code = name arguments;                                   \
    defaultsToOwnStream = before;                                             \
    return code;                                                              \
  }

#include "per_thread.inc"
