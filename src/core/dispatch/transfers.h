// Copies, memsets and memory words in a stream: whether each is captured, and when the call
// returns.
#pragma once

#include "core/graphs/copy_forms.h"
#include "core/memory/value_operation.h"

namespace chip::core {

// As hipMemcpy, or with a stream as hipMemcpyWithStream.
void copyBlocking(const CopyOperation& operation, hipStream_t handle = nullptr);

// As hipMemcpyAsync.
void copyInStream(const CopyOperation& operation, hipStream_t handle);

void fillInStream(const Fill& fill, hipStream_t stream);

// As in HIP and CUDA, the host waits only for memory that it could read at once.
void fillBlocking(const Fill& fill);

void waitForValue(hipStream_t handle, const ValueOperation& wait);
void writeValue(hipStream_t handle, void* address, uint64_t value, size_t bytes, unsigned flags);

}  // namespace chip::core
