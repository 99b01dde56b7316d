// The host's end of device printf, assert and abort.
#pragma once

#include <cstdio>

#include "code/device_abi.h"

namespace chip::code {

// Whether drainMessages has anything to do. Thread-safe, and cheap enough for every wait.
bool hasMessages(const MessageRing& ring);

struct DrainResult {
  bool aborted = false;     // a kernel failed an assertion or called abort
  bool overflowed = false;  // MessageCounters::lost has grown
};

// Prints the finished messages and frees their space. Kernels may be running meanwhile, but only
// one thread may drain a ring at a time.
DrainResult drainMessages(MessageRing& ring, std::FILE* output, std::FILE* errors);

}  // namespace chip::code
