#include "api/call.h"

#include "core/lifetime.h"

hipError_t chip::api::runCall(const char* name, hipError_t afterExit, hipError_t (*run)(void*),
                              void* body) {
  ThreadState& thread = thisThread();
  hipError_t code = afterExit;
  if (const CallScope scope(thread); scope.admitted()) {
    try {
      code = run(body);
    } catch (...) {
      code = reportException(name);
    }
  }
  if (code == hipSuccess || code == hipErrorNotReady) return code;
  log(LogLevel::Debug, name, " returns ", hipGetErrorName(code));
  return thread.lastError = code;
}
