#include "api/call.h"

#include <utility>

#include "core/devices/failures.h"
#include "core/diagnostics/options.h"
#include "core/diagnostics/trace.h"

namespace chip::api {

Alias::Alias(const char* name) {
  if (const char*& alias = thisThread().calledAs; !alias) alias = name;
}

Alias::~Alias() { thisThread().calledAs = nullptr; }

OpenCall::OpenCall(const char* name)
    : name_(thread_.calledAs ? std::exchange(thread_.calledAs, nullptr) : name),
      outerName_(std::exchange(thread_.currentCall, name_)),
      traceStart_(isFromProgram() && diagnostics().traces ? std::optional(traceClock())
                                                          : std::nullopt),
      loaderLock_(thread_.depth.calls == 0 && isFromProgram()) {}

OpenCall::~OpenCall() { thread_.currentCall = outerName_; }

hipError_t OpenCall::conclude(hipError_t code) {
  if (traceStart_ && admitted())
    traceOnThisThread(TraceEvent::Kind::Call, name_, *traceStart_,
                      code ? hipGetErrorName(code) : nullptr);
  if (code == hipSuccess || code == hipErrorNotReady) return code;
  log(LogLevel::Debug, name_, " returns ", hipGetErrorName(code));
  return thread_.lastError = code;
}

hipError_t OpenCall::concludeWithException() { return conclude(reportException(name_)); }

}  // namespace chip::api
