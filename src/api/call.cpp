#include "api/call.h"

#include <utility>

#include "core/devices/failures.h"
#include "core/devices/lifetime.h"
#include "core/diagnostics/options.h"
#include "core/diagnostics/trace.h"
#include "support/float_environment.h"
#include "support/loader_lock.h"

chip::api::Alias::Alias(const char* name) {
  if (const char*& alias = thisThread().calledAs; !alias) alias = name;
}

chip::api::Alias::~Alias() { thisThread().calledAs = nullptr; }

hipError_t chip::api::runCall(const char* name, hipError_t afterExit, hipError_t (*run)(void*),
                              void* body) {
  const DefaultFloatEnvironment floatEnvironment;
  ThreadState& thread = thisThread();
  if (thread.calledAs) name = std::exchange(thread.calledAs, nullptr);
  // Calls that the compiler adds are left out, and come too early for the settings to be read.
  const bool isTraced = name[0] != '_' && diagnostics().traces;
  const int64_t start = isTraced ? traceClock() : 0;
  const char* const outerCall = std::exchange(thread.currentCall, name);
  const LoaderLockGuard loaderLock(thread.callDepth == 0 && name[0] != '_');
  hipError_t code = afterExit;
  if (const CallScope scope(thread); scope.admitted()) {
    try {
      code = run(body);
    } catch (...) {
      code = reportException(name);
    }
    if (isTraced)
      traceOnThisThread(TraceEvent::Kind::Call, name, start,
                        code ? hipGetErrorName(code) : nullptr);
  }
  thread.currentCall = outerCall;
  if (code == hipSuccess || code == hipErrorNotReady) return code;
  log(LogLevel::Debug, name, " returns ", hipGetErrorName(code));
  return thread.lastError = code;
}
