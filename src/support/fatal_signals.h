// Sees the signals of faults first, and passes on those that are not ours to the handler that they
// would have gone to.
#pragma once

#include <ucontext.h>

#include <csignal>

namespace chip {

// For interrupting a kernel on a CPU. A process that does not handle it ignores it.
inline constexpr int kInterruptSignal = SIGURG;

// Returns whether it has dealt with the signal, so that the thread can go on.
using SignalRescuer = bool (*)(const siginfo_t& signal, ucontext_t& context);
// Learns of a signal that will probably end the process, such as "crashed (SIGSEGV)".
using CrashWitness = void (*)(const char* event);

// Both put our handlers on top of any that were installed since the last call.
void rescueSignalsWith(SignalRescuer rescuer);
void reportCrashesTo(CrashWitness witness);

// A GPU's driver may bring memory back to the host from a SIGSEGV handler of its own, which test
// frameworks and crash reporters then replace. A Pager is that handler.
using Pager = struct sigaction;
// The present handler, looking past our own.
Pager installedPager();
// Sends the faults on that range straight to the pager, until stopPaging. Both are thread-safe.
void startPaging(const void* start, size_t bytes, const Pager& pager);
void stopPaging(const void* start);
bool hasPagedMemory();
// Puts our handler back on top, if any memory is paged. For when the host may next touch it.
void resumePaging();

}  // namespace chip
