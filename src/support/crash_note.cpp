#include "support/crash_note.h"

#include <pthread.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <tuple>

#include "support/fatal_signals.h"
#include "support/log.h"

namespace chip {

// Plain static memory, as a signal handler reads it.
struct NoteSlot {
  enum State { Free, Silent, Active, HandedOver, KeptToThread };
  std::atomic<State> state;
  pthread_t thread;
  std::array<char, 2048> text;
};

namespace {

std::array<NoteSlot, 32> slots;

bool isOfThisThread(const NoteSlot& slot) { return pthread_equal(slot.thread, pthread_self()); }

// Once, and in one write, as several threads may crash together.
void print(NoteSlot& slot, const char* event) {
  NoteSlot::State state = slot.state;
  if (state < NoteSlot::Active || !slot.state.compare_exchange_strong(state, NoteSlot::Silent))
    return;
  const auto part = [](const char* text) {
    return iovec{const_cast<char*>(text), std::strlen(text)};
  };
  const std::array parts{part("CHIP error: the process "), part(event), part(" while "),
                         part(slot.text.data()), part("\n")};
  std::ignore = writev(STDERR_FILENO, parts.data(), parts.size());
}

bool printOwnNote(const char* event) {
  NoteSlot* own = std::ranges::find_if(slots, [](const NoteSlot& slot) {
    const NoteSlot::State state = slot.state;
    return (state == NoteSlot::Active || state == NoteSlot::KeptToThread) && isOfThisThread(slot);
  });
  if (own != slots.end()) print(*own, event);
  return own != slots.end();
}

void printNotes(const char* event) {
  if (printOwnNote(event)) return;
  for (NoteSlot& slot : slots)
    if (!isOfThisThread(slot) && slot.state != NoteSlot::KeptToThread) print(slot, event);
}

void installHandlers() {
  static std::once_flag once;
  std::call_once(once, [] { std::atexit([] { printOwnNote("was ended by the driver"); }); });
  reportCrashesTo(printNotes);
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

void CrashNote::keepToThread() {
  if (slot_) slot_->state = NoteSlot::KeptToThread;
}

}  // namespace chip
