#include "support/crash_note.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>

#include "support/log.h"

namespace chip {

// Plain static memory, as a signal handler reads it.
struct NoteSlot {
  enum State { Free, Silent, Active, HandedOver };
  std::atomic<State> state;
  pthread_t thread;
  std::array<char, 2048> text;
};

namespace {

constexpr size_t kLayers = 6;

struct FatalSignal {
  int number;
  const char* event;
  // The handler that each of our layers chains to.
  std::array<struct sigaction, kLayers> previous;
  size_t layersUsed;
};

// Not SIGFPE, which PoCL takes for a kernel's division by zero and survives.
std::array<FatalSignal, 4> signals{{{SIGSEGV, "crashed (SIGSEGV)"},
                                    {SIGBUS, "crashed (SIGBUS)"},
                                    {SIGILL, "crashed (SIGILL)"},
                                    {SIGABRT, "was aborted (SIGABRT)"}}};
std::array<NoteSlot, 32> slots;

bool isOfThisThread(const NoteSlot& slot) { return pthread_equal(slot.thread, pthread_self()); }

void print(NoteSlot& slot, const char* event) {
  slot.state = NoteSlot::Silent;
  const char* const parts[] = {"CHIP error: the process ", event, " while ", slot.text.data(),
                               "\n"};
  for (const char* part : parts)
    if (write(STDERR_FILENO, part, std::strlen(part)) < 0) return;
}

bool printOwnNote(const char* event) {
  NoteSlot* own = std::ranges::find_if(slots, [](const NoteSlot& slot) {
    return slot.state == NoteSlot::Active && isOfThisThread(slot);
  });
  if (own != slots.end()) print(*own, event);
  return own != slots.end();
}

template <size_t layer>
void onSignal(int number, siginfo_t* details, void* context) {
  const FatalSignal& fatal = *std::ranges::find(signals, number, &FatalSignal::number);
  if (!printOwnNote(fatal.event)) {
    for (NoteSlot& slot : slots)
      if (slot.state >= NoteSlot::Active && !isOfThisThread(slot)) print(slot, fatal.event);
  }
  const struct sigaction& previous = fatal.previous[layer];
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN ||
      previous.sa_flags & SA_RESETHAND) {
    // A fault happens again on return; a signal that was sent must be sent again.
    sigaction(number, &previous, nullptr);
    if (details->si_code <= 0) raise(number);
  } else if (previous.sa_flags & SA_SIGINFO) {
    previous.sa_sigaction(number, details, context);
  } else {
    previous.sa_handler(number);
  }
}

// A driver's LLVM installs its own handlers over ours, and does not chain SIGABRT, so ours is
// installed again on top. Others may still chain to an earlier one of ours, so each installation is
// a separate function (a layer) with its own successor.
void handleFirst(FatalSignal& fatal) {
  constexpr std::array kHandlers{onSignal<0>, onSignal<1>, onSignal<2>,
                                 onSignal<3>, onSignal<4>, onSignal<5>};
  static_assert(kHandlers.size() == kLayers);
  struct sigaction current = {};
  sigaction(fatal.number, nullptr, &current);
  if (std::ranges::count(kHandlers, current.sa_sigaction)) return;
  size_t layer = 0;
  while (layer < fatal.layersUsed && fatal.previous[layer].sa_handler != current.sa_handler)
    ++layer;
  if (layer == kLayers) return;
  if (layer == fatal.layersUsed) fatal.previous[fatal.layersUsed++] = current;
  struct sigaction action = {};
  action.sa_sigaction = kHandlers[layer];
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(fatal.number, &action, nullptr);
}

void installHandlers() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (signals[0].layersUsed == 0) std::atexit([] { printOwnNote("was ended by the driver"); });
  for (FatalSignal& fatal : signals) handleFirst(fatal);
}

}  // namespace

CrashNote::CrashNote(std::string_view text) {
  if (!logs(LogLevel::Error)) return;
  installHandlers();
  for (NoteSlot& slot : slots) {
    NoteSlot::State free = NoteSlot::Free;
    if (!slot.state.compare_exchange_strong(free, NoteSlot::Silent)) continue;
    slot.thread = pthread_self();
    // The advice is at the end, after a name that may be long.
    constexpr size_t kHalf = std::tuple_size_v<decltype(slot.text)> / 2 - 4;
    const std::string fitted = text.size() <= 2 * kHalf ? std::string(text)
                                                        : concat(text.substr(0, kHalf), "...",
                                                                 text.substr(text.size() - kHalf));
    *std::ranges::copy(fitted, slot.text.begin()).out = '\0';
    slot.state = NoteSlot::Active;
    slot_ = &slot;
    return;
  }
}

CrashNote::~CrashNote() {
  if (slot_) slot_->state = NoteSlot::Free;
}

void CrashNote::handOver() {
  if (slot_) slot_->state = NoteSlot::HandedOver;
}

}  // namespace chip
