// Moves pageable memory through pinned buffers, a piece at a time, with host and device
// overlapping.
#pragma once

#include <vector>

#include "core/memory/copy.h"

namespace chip::core {

// Pinned memory that holds an extent with its rows packed.
struct Staging {
  Staging(Device& device, const Extent& extent);

  Block block;
  Region region;
};

// The copy, cut into pieces of a size worth staging.
std::vector<Copy> piecesOf(const Copy& copy);

// Returns once the source has been read; the last pieces may still be on their way.
void stagedUpload(Stream& stream, const Copy& copy);

// Does a synchronous upload in the null stream as CUDA does, without waiting for its end, if it is
// short and the program cannot tell. Otherwise does nothing.
bool tryToUploadEarly(Stream& stream, const Copy& copy);

// Both return once the destination has been written. The source is read after earlier work.
void stagedUploadAndWait(Stream& stream, const Copy& copy);
void stagedDownload(Stream& stream, const Copy& copy);

}  // namespace chip::core
