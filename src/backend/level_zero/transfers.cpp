#include "backend/level_zero/transfers.h"

#include <algorithm>

namespace chip::backend::level_zero {
namespace {

// A region's fields are 32-bit, and so are the offsets in drivers' own copy and fill kernels.
constexpr size_t kMaxPieceBytes = size_t{1} << 30;

// Below this, handing over between engines costs more than the overlap with kernels gains.
constexpr size_t kCopyEngineBytes = size_t{1} << 20;

std::byte* at(const void* start, size_t offset) {
  return static_cast<std::byte*>(const_cast<void*>(start)) + offset;
}

// Copy engines are for crossing the bus; within device memory the compute units are faster.
Engine engineFor(const DeviceContext& context, const void* to, const void* from, size_t bytes) {
  if (!context.device.copy || bytes < kCopyEngineBytes) return Engine::Compute;
  const std::array types{context.memoryTypeOf(to), context.memoryTypeOf(from)};
  const bool crossesBus = std::ranges::count(types, ZE_MEMORY_TYPE_DEVICE) == 1 &&
                          std::ranges::count(types, ZE_MEMORY_TYPE_SHARED) == 0;
  return crossesBus ? Engine::Copy : Engine::Compute;
}

// The extent and the pitches that it uses must fit in a piece.
void appendRegion(CommandStream& stream, const Strided& to, const Strided& from,
                  const Extent& extent) {
  if (extent.rows == 1 && extent.slices == 1) {
    return appendCopy(stream, to.start, from.start, extent.rowBytes);
  }
  const bool flat = extent.slices == 1;
  const ze_copy_region_t region{.width = static_cast<uint32_t>(extent.rowBytes),
                                .height = static_cast<uint32_t>(extent.rows),
                                .depth = flat ? 0 : static_cast<uint32_t>(extent.slices)};
  stream.append(Engine::Compute, [&](Order& order) {
    CHIP_ZE_APPEND(zeCommandListAppendMemoryCopyRegion, order, to.start, &region, to.rowPitch,
                   flat ? 0 : to.slicePitch, from.start, &region, from.rowPitch,
                   flat ? 0 : from.slicePitch);
  });
}

// How many strides of the larger pitch fit in a piece, and at least one.
size_t stridesPerPiece(size_t pitch, size_t otherPitch) {
  return std::max<size_t>(1, kMaxPieceBytes / std::max({pitch, otherPitch, size_t{1}}));
}

Strided moved(const Strided& side, size_t rows, size_t slices) {
  return {at(side.start, rows * side.rowPitch + slices * side.slicePitch), side.rowPitch,
          side.slicePitch};
}

void appendNativeFill(CommandStream& stream, void* to, std::span<const std::byte> pattern,
                      size_t bytes) {
  for (size_t done = 0; done < bytes; done += kMaxPieceBytes) {
    stream.append(Engine::Compute, [&](Order& order) {
      CHIP_ZE_APPEND(zeCommandListAppendMemoryFill, order, at(to, done), pattern.data(),
                     pattern.size(), std::min(kMaxPieceBytes, bytes - done));
    });
  }
}

// Writes the pattern just once.
void appendInParts(CommandStream& stream, void* to, std::span<const std::byte> pattern,
                   size_t partBytes) {
  for (size_t done = 0; done < pattern.size(); done += partBytes)
    appendNativeFill(stream, at(to, done), pattern.subspan(done, partBytes), partBytes);
}

// Intel's drivers keep a buffer for each fill with a wide pattern, until its list is destroyed.
std::span<const std::byte> narrowest(std::span<const std::byte> pattern) {
  const size_t half = pattern.size() / 2;
  const bool repeats = std::ranges::equal(pattern.first(half), pattern.subspan(half));
  return repeats ? narrowest(pattern.first(half)) : pattern;
}

}  // namespace

void appendCopy(CommandStream& stream, void* to, const void* from, size_t bytes) {
  const Engine engine = engineFor(stream.context(), to, from, bytes);
  for (size_t done = 0; done < bytes; done += kMaxPieceBytes) {
    stream.append(engine, [&](Order& order) {
      CHIP_ZE_APPEND(zeCommandListAppendMemoryCopy, order, at(to, done), at(from, done),
                     std::min(kMaxPieceBytes, bytes - done));
    });
  }
}

void appendStridedCopy(CommandStream& stream, const Strided& to, const Strided& from,
                       const Extent& extent) {
  // Slices of one row are rows, whose pitch is the slices'.
  if (extent.rows == 1 && extent.slices > 1) {
    return appendStridedCopy(stream, {to.start, to.slicePitch, 0}, {from.start, from.slicePitch, 0},
                             {extent.rowBytes, extent.slices, 1});
  }
  const size_t maxRows = stridesPerPiece(to.rowPitch, from.rowPitch);
  const size_t maxSlices =
      extent.rows > maxRows ? 1 : stridesPerPiece(to.slicePitch, from.slicePitch);
  for (size_t slice = 0; slice < extent.slices; slice += maxSlices) {
    for (size_t row = 0; row < extent.rows; row += maxRows) {
      appendRegion(stream, moved(to, row, slice), moved(from, row, slice),
                   {extent.rowBytes, std::min(maxRows, extent.rows - row),
                    std::min(maxSlices, extent.slices - slice)});
    }
  }
}

void appendFill(CommandStream& stream, void* to, std::span<const std::byte> pattern, size_t bytes) {
  const size_t limit = std::max<size_t>(1, stream.context().device.compute.maxFillPatternBytes);
  pattern = narrowest(pattern);
  // Intel's driver 22.43 stores a pattern of two bytes as whole words, whatever the address.
  if (pattern.size() == 2 && (reinterpret_cast<uintptr_t>(to) % 4 != 0 || bytes == 2)) {
    appendInParts(stream, to, pattern, 1);
    if (bytes > 2) appendFill(stream, at(to, 2), pattern, bytes - 2);
    return;
  }
  if (pattern.size() <= limit) return appendNativeFill(stream, to, pattern, bytes);

  // Keep doubling what is there.
  appendInParts(stream, to, pattern, limit < 4 ? 1 : 4);
  for (size_t done = pattern.size(); done < bytes; done *= 2) {
    appendCopy(stream, at(to, done), to, std::min(done, bytes - done));
  }
}

// Neither call takes events, so a barrier marks where the range is no longer needed.
void appendHint(CommandStream& stream, Hint hint, const void* start, size_t bytes) {
  if (hint == Hint::PrefetchToHost) return;
  stream.append(Engine::Compute, [&](Order& order) {
    if (hint == Hint::PrefetchToDevice) {
      CHIP_ZE(zeCommandListAppendMemoryPrefetch, order.list, start, bytes);
    } else {
      CHIP_ZE(zeCommandListAppendMemAdvise, order.list, stream.context().device.handle, start,
              bytes,
              hint == Hint::PreferDevice ? ZE_MEMORY_ADVICE_SET_PREFERRED_LOCATION
                                         : ZE_MEMORY_ADVICE_CLEAR_PREFERRED_LOCATION);
    }
    CHIP_ZE_APPEND(zeCommandListAppendBarrier, order);
  });
}

}  // namespace chip::backend::level_zero
