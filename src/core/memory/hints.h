// Advice and prefetches for a range of addresses.
#pragma once

#include "core/memory/advice.h"
#include "core/streams/stream.h"

namespace chip::core {

// Memory that is not managed takes no advice, but it does have a coherency mode.
Advice::Hints hintsFor(const void* start, size_t bytes, bool onlyCoherency);

void prefetch(Stream& stream, const void* start, size_t bytes, int device);
void advise(const void* start, size_t bytes, hipMemoryAdvise advice, int device);

// Refuses what hipStreamAttachMemAsync cannot take.
void checkAttachable(const void* start, size_t bytes);

}  // namespace chip::core
