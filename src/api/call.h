// The C boundary: every entry point runs its body through call() or release().
#pragma once

#include <type_traits>

#include "core/base/refusal.h"

namespace chip::api {

using core::refuse;
using core::require;
using core::requireFlags;

hipError_t runCall(const char* name, hipError_t afterExit, hipError_t (*run)(void*), void* body);

// The body returns nothing or a code. What it throws becomes a code, and the thread's last error.
template <class Body>
hipError_t call(Body body, hipError_t afterExit = hipErrorDeinitialized,
                const char* name = __builtin_FUNCTION()) {
  const auto run = [](void* erased) {
    if constexpr (std::is_void_v<decltype(body())>) {
      (*static_cast<Body*>(erased))();
      return hipSuccess;
    } else {
      return (*static_cast<Body*>(erased))();
    }
  };
  return runCall(name, afterExit, run, &body);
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
