// Keeps threads out of the drivers while the process exits. See docs/runtime-internals.md.
#pragma once

#include "core/base/thread_state.h"

namespace chip::core {

// Brackets everything that may call a driver. The exit handlers wait for open scopes.
class CallScope {
 public:
  // A worker finishes queued work, so it is admitted for longer than the program's threads.
  enum class Caller { Program, Worker };

  explicit CallScope(ThreadState& thread, Caller caller = Caller::Program);
  ~CallScope();
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;

  // If not, the process is exiting and no driver may be called.
  bool admitted() const { return admitted_; }

 private:
  ThreadState& thread_;
  bool admitted_;
};

bool processIsExiting();

// Drivers register exit handlers as they go, and the latest runs first. So each of these follows
// a call that may have set up more of a driver, and registers a handler of ours to run before it.
void noteDriverStarted();
void noteCompilerUsed();

// Refuses with hipErrorDeinitialized once a driver's compiler may have been torn down.
void requireCompiler();

}  // namespace chip::core
