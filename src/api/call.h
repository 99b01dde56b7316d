// The C boundary: every entry point runs its body through call() or release().
#pragma once

#include <optional>
#include <type_traits>

#include "core/base/refusal.h"
#include "core/devices/lifetime.h"
#include "support/float_environment.h"
#include "support/loader_lock.h"

namespace chip::api {

using core::refuse;
using core::require;
using core::requireFlags;

// What is set up around an entry point's body.
class OpenCall {
 public:
  explicit OpenCall(const char* name);
  ~OpenCall();
  OpenCall(const OpenCall&) = delete;
  OpenCall& operator=(const OpenCall&) = delete;

  bool admitted() const { return scope_.admitted(); }
  // Both give the code to return, which is traced and becomes the thread's last error.
  hipError_t conclude(hipError_t code);
  hipError_t concludeWithException();

 private:
  // Calls that the compiler adds come too early for the settings to be read.
  bool isFromProgram() const { return name_[0] != '_'; }

  const DefaultFloatEnvironment floatEnvironment_;
  core::ThreadState& thread_ = core::thisThread();
  const char* const name_;
  const char* const outerName_;
  const std::optional<int64_t> traceStart_;
  const LoaderLockGuard loaderLock_;
  const core::CallScope scope_{thread_};
};

// The body returns nothing or a code. What it throws becomes a code, and the thread's last error.
// It is inlined, since drivers' calls are deep enough to overflow the processor's return stack, and
// each frame above them then costs a misprediction.
template <class Body>
[[gnu::always_inline]] inline hipError_t call(Body body,
                                              hipError_t afterExit = hipErrorDeinitialized,
                                              const char* name = __builtin_FUNCTION()) {
  OpenCall open(name);
  if (!open.admitted()) return open.conclude(afterExit);
  hipError_t code = hipSuccess;
  try {
    if constexpr (std::is_void_v<decltype(body())>)
      body();
    else
      code = body();
  } catch (...) {
    return open.concludeWithException();
  }
  return open.conclude(code);
}

// For frees, destroys and waits, which succeed once the runtime has shut down.
template <class Body>
hipError_t release(Body body, const char* name = __builtin_FUNCTION()) {
  return call(body, hipSuccess, name);
}

// In an entry point that only calls another: traces and messages then give its own name.
class Alias {
 public:
  explicit Alias(const char* name = __builtin_FUNCTION());
  ~Alias();
};

// What a pointer argument points to; refuses null.
template <class T>
T& at(T* pointer) {
  require(pointer);
  return *pointer;
}

// A result that reads as null if the call goes on to fail.
template <class T>
T& cleared(T* result) {
  return at(result) = T{};
}

template <class T, class Value>
void setIfWanted(T* result, const Value& value) {
  if (result) *result = value;
}

}  // namespace chip::api

// The entry points are at global scope.
using namespace chip;
using namespace chip::api;
using namespace chip::core;
