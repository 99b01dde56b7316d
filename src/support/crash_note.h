// Says what a driver was doing if it takes the process down.
#pragma once

#include <string_view>

namespace chip {

// While one lives, a fatal signal, or exit() on its thread, prints "the process ... while <text>".
// The signal then goes to the handler that it would have gone to.
class CrashNote {
 public:
  explicit CrashNote(std::string_view text);
  ~CrashNote();
  CrashNote(const CrashNote&) = delete;
  CrashNote& operator=(const CrashNote&) = delete;

  // Call when the work continues on the driver's threads. A crash of this thread is then not
  // reported.
  void handOver();
  // Call for work in the background. Only a crash of this thread is then reported.
  void keepToThread();

 private:
  struct NoteSlot* slot_ = nullptr;  // null if all slots were in use
};

}  // namespace chip
