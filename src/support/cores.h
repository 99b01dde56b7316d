// The processors that work can be spread over.
#pragma once

#include <cstddef>

namespace chip {

// Those that this process may run on.
size_t usableCores();

// Whether more threads want to run on this machine, at this moment, than it has processors,
// apart from some that the caller has started.
bool coresAreOversubscribed(size_t ownThreads);

}  // namespace chip
