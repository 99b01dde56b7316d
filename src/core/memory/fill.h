// Memsets of every shape.
#pragma once

#include "core/diagnostics/trace.h"
#include "core/memory/region.h"
#include "core/streams/stream.h"

namespace chip::core {

struct Fill {
  Region to;
  Extent extent;
  uint64_t value;
  size_t elementBytes;  // 1, 2, 4 or 8
};

// Refuses a fill that is misaligned or not inside one allocation.
Fill checkedFill(const backend::Strided& to, const Extent& extent, uint64_t value,
                 size_t elementBytes);

void enqueueFill(Stream& stream, const Fill& fill);

TraceEvent traceEventOf(const Fill& fill);

}  // namespace chip::core
