// Copies between any two kinds of memory, with HIP's rules for when a call returns.
#pragma once

#include "core/diagnostics/trace.h"
#include "core/memory/region.h"
#include "core/streams/stream.h"

namespace chip::core {

struct Copy {
  Region to;
  Region from;
  Extent extent;
};

// Refuses a copy that leaves its allocations or names device memory that there is not.
Copy checkedCopy(const backend::Strided& to, const backend::Strided& from, const Extent& extent,
                 hipMemcpyKind kind);

// Never waits: all the memory stays valid until the copy is done, as in a graph.
void enqueueCopy(Stream& stream, const Copy& copy);

// As hipMemcpyAsync: it has finished with pageable memory when it returns.
void copyAsync(Stream& stream, const Copy& copy);

// Waits for the copy, and reports a fault of the device.
void copyAndWait(Stream& stream, const Copy& copy);

// By the calling thread, which must be able to touch both sides.
void copyOnHost(const Copy& copy);

TraceEvent traceEventOf(const Copy& copy);

}  // namespace chip::core
