// What the asynchronous calls share: an operation either runs or is captured.
#pragma once

#include "core/graphs/capture.h"

namespace chip::api {

inline void runOrCapture(core::Stream& stream, core::Operation operation) {
  stream.isCapturing ? core::capture(stream, std::move(operation))
                     : core::enqueue(stream, operation);
}

// As streamForWork, for the few calls to which a stale stream is hipErrorInvalidHandle.
std::shared_ptr<core::Stream> streamOrBadHandle(hipStream_t handle);

// These refuse what no stream could run.
core::HostOperation hostOperation(const hipHostNodeParams& parameters);
core::ValuesOperation valuesOperation(const hipStreamBatchMemOpParams* steps, size_t count,
                                      unsigned flags);

}  // namespace chip::api
