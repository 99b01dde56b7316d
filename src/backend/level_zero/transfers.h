// Copies and fills of any size and shape, cut into pieces that Level Zero takes.
#pragma once

#include "backend/level_zero/command_stream.h"

namespace chip::backend::level_zero {

// As the members of Queue.
void appendCopy(CommandStream& stream, void* to, const void* from, size_t bytes);
void appendStridedCopy(CommandStream& stream, const Strided& to, const Strided& from,
                       const Extent& extent);
void appendFill(CommandStream& stream, void* to, std::span<const std::byte> pattern, size_t bytes);
void appendHint(CommandStream& stream, Hint hint, const void* start, size_t bytes);

}  // namespace chip::backend::level_zero
