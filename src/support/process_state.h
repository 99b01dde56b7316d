// Shields drivers from the state of the program that loads them: its stack limit, its signal mask
// and its standard descriptors.
#pragma once

#include <functional>

namespace chip {

// For a call in which a driver may compile or run a kernel on this thread. The work gets several
// MiB of stack, on another stack if need be, and can take the signals of faults.
void callDriver(const std::function<void()>& work);

// The same, for a call in which a driver starts its threads. They get large stacks too.
void startDriver(const std::function<void()>& work);

// Runs the work on this thread, but on a large stack of its own.
void onSpareStack(const std::function<void()>& work);

}  // namespace chip
