// A program's allocations and frees, under the rules of stream capture.
#pragma once

#include "core/memory/array.h"
#include "core/memory/pool.h"
#include "core/memory/region.h"

namespace chip::core {

struct PitchedSize {
  size_t pitch;
  size_t bytes;
};

// As hipMalloc and its pinned and managed forms. Null for zero bytes.
void* allocateOutsideCapture(Device& device, backend::MemoryKind kind, size_t bytes,
                             unsigned flags);

// Both are zero for an empty extent.
PitchedSize pitchedSize(const Extent& extent);

void freeIfAny(void* pointer, bool mustBePinned);

// As hipMallocFromPoolAsync. While the stream is capturing, it adds an allocation node.
void* allocateFrom(MemoryPool& pool, size_t bytes, Stream& stream);

void freeInStream(void* pointer, Stream& stream);
hipArray_t createArray(const ElementFormat& format, const hipExtent& extent, unsigned flags);
hipMipmappedArray_t createMipmap(const ElementFormat& format, const hipExtent& extent,
                                 unsigned flags, unsigned levels);
void destroyArray(hipArray_t handle);
void destroyMipmap(hipMipmappedArray_t handle);

}  // namespace chip::core
