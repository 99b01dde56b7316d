// The processors that work can be spread over.
#pragma once

#include <cstddef>

namespace chip {

// Those that this process may run on.
size_t usableCores();

// Whether more threads want to run on this machine, at this moment, than it has processors.
bool coresAreOversubscribed();

}  // namespace chip
