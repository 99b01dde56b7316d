#include "support/fatal_signals.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>
#include <optional>

namespace chip {
namespace {

constexpr size_t kLayers = 6;

struct Signal {
  int number;
  const char* event;  // null if it is no crash of a driver's; then only a rescuer needs it
  // The handler that each of our layers chains to.
  std::array<struct sigaction, kLayers> previous;
  size_t layersUsed;
};

std::array<Signal, 6> signals{{{SIGSEGV, "crashed (SIGSEGV)"},
                               {SIGBUS, "crashed (SIGBUS)"},
                               {SIGILL, "crashed (SIGILL)"},
                               {SIGABRT, "was aborted (SIGABRT)"},
                               {SIGFPE},
                               {kInterruptSignal}}};
std::atomic<SignalRescuer> currentRescuer = nullptr;
std::atomic<CrashWitness> currentWitness = nullptr;

// Only the program's own accesses fault on such a range, so the handler may take the lock.
struct PagedRanges {
  struct Range {
    const void* end;
    Pager pager;
  };
  std::recursive_mutex mutex;
  std::map<const void*, Range> byStart;
};
std::atomic<bool> isPaging = false;

PagedRanges& pagedRanges() {
  static auto* const ranges = new PagedRanges;  // memory may be freed during exit
  return *ranges;
}

std::optional<Pager> pagerOf(const siginfo_t& signal) {
  if (!isPaging || signal.si_signo != SIGSEGV || signal.si_code != SEGV_ACCERR) return std::nullopt;
  auto& [mutex, ranges] = pagedRanges();
  const std::lock_guard lock(mutex);
  const auto after = ranges.upper_bound(signal.si_addr);
  if (after == ranges.begin() || signal.si_addr >= std::prev(after)->second.end)
    return std::nullopt;
  return std::prev(after)->second.pager;
}

void passOn(const struct sigaction& previous, int number, siginfo_t* details, void* context) {
  const bool hasNoHandler = previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN;
  if (hasNoHandler && number == kInterruptSignal) return;
  if (hasNoHandler || previous.sa_flags & SA_RESETHAND) {
    // A fault happens again on return; a signal that was sent must be sent again.
    sigaction(number, &previous, nullptr);
    if (details->si_code <= 0) raise(number);
  } else if (previous.sa_flags & SA_SIGINFO) {
    previous.sa_sigaction(number, details, context);
  } else {
    previous.sa_handler(number);
  }
}

template <size_t layer>
void onSignal(int number, siginfo_t* details, void* context) {
  const int savedErrno = errno;
  const std::optional<Pager> pager = pagerOf(*details);
  if (pager) passOn(*pager, number, details, context);
  const SignalRescuer rescuer = currentRescuer;
  const bool isRescued =
      pager || (rescuer && rescuer(*details, *static_cast<ucontext_t*>(context)));
  errno = savedErrno;
  if (isRescued) return;
  const Signal& signal = *std::ranges::find(signals, number, &Signal::number);
  if (const CrashWitness witness = currentWitness; witness && signal.event) witness(signal.event);
  passOn(signal.previous[layer], number, details, context);
}

constexpr std::array kHandlers{onSignal<0>, onSignal<1>, onSignal<2>,
                               onSignal<3>, onSignal<4>, onSignal<5>};
static_assert(kHandlers.size() == kLayers);

// A driver's LLVM installs its own handlers over ours, and does not chain SIGABRT, so ours is
// installed again on top. Others may still chain to an earlier one of ours, so each installation is
// a separate function (a layer) with its own successor.
void handleFirst(Signal& signal) {
  struct sigaction current = {};
  sigaction(signal.number, nullptr, &current);
  size_t layer = std::ranges::find(kHandlers, current.sa_sigaction) - kHandlers.begin();
  if (layer == kLayers) {
    layer = 0;
    while (layer < signal.layersUsed && signal.previous[layer].sa_handler != current.sa_handler)
      ++layer;
  }
  if (layer == kLayers) return;
  if (layer == signal.layersUsed) signal.previous[signal.layersUsed++] = current;
  struct sigaction action = {};
  action.sa_sigaction = kHandlers[layer];
  // An interrupted kernel may be suspended inside the handler, so that stays on the kernel's stack.
  action.sa_flags =
      SA_SIGINFO | (signal.number == kInterruptSignal ? SA_RESTART | SA_NODEFER : SA_ONSTACK);
  // A pager submits a copy, for which an alternate stack is too small.
  if (signal.number == SIGSEGV && isPaging) action.sa_flags &= ~SA_ONSTACK;
  if (action.sa_sigaction != current.sa_sigaction ||
      (action.sa_flags ^ current.sa_flags) & SA_ONSTACK)
    sigaction(signal.number, &action, nullptr);
}

std::mutex installing;

void installHandlers() {
  const std::lock_guard lock(installing);
  for (Signal& signal : signals)
    if (signal.event || currentRescuer) handleFirst(signal);
}

}  // namespace

void rescueSignalsWith(SignalRescuer rescuer) {
  currentRescuer = rescuer;
  installHandlers();
}

void reportCrashesTo(CrashWitness witness) {
  currentWitness = witness;
  installHandlers();
}

Pager installedPager() {
  Pager current = {};
  sigaction(SIGSEGV, nullptr, &current);
  const size_t layer = std::ranges::find(kHandlers, current.sa_sigaction) - kHandlers.begin();
  return layer == kLayers ? current : signals[0].previous[layer];
}

void startPaging(const void* start, size_t bytes, const Pager& pager) {
  {
    const std::lock_guard lock(pagedRanges().mutex);
    pagedRanges().byStart[start] = {static_cast<const char*>(start) + bytes, pager};
    isPaging = true;
  }
  resumePaging();
}

void stopPaging(const void* start) {
  if (!isPaging) return;
  const std::lock_guard lock(pagedRanges().mutex);
  pagedRanges().byStart.erase(start);
  isPaging = !pagedRanges().byStart.empty();
}

bool hasPagedMemory() { return isPaging; }

void resumePaging() {
  if (!isPaging) return;
  const std::lock_guard lock(installing);
  handleFirst(signals[0]);
}

}  // namespace chip
