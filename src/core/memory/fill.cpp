#include "core/memory/fill.h"

#include <algorithm>
#include <cstring>

#include "core/memory/host_copies.h"
#include "core/streams/stream_set.h"
#include "core/streams/traced_work.h"

namespace chip::core {
namespace {

void fillOnHost(const Fill& fill) {
  for (size_t z = 0; z < fill.extent.slices; ++z) {
    for (size_t y = 0; y < fill.extent.rows; ++y) {
      for (size_t x = 0; x < fill.extent.rowBytes; x += fill.elementBytes) {
        std::memcpy(fill.to.at(x, y, z).start, &fill.value, fill.elementBytes);
      }
    }
  }
}

// Drivers fill only runs of bytes, so a pitched fill doubles its first row until all are done.
void fillInQueue(backend::Queue& queue, const Fill& fill) {
  const auto pattern = std::as_bytes(std::span(&fill.value, 1)).first(fill.elementBytes);
  const Region& to = fill.to;
  const auto [rowBytes, rows, slices] = fill.extent;
  if (to.isPacked(fill.extent)) return queue.fill(to.start, pattern, volumeOf(fill.extent));
  queue.fill(to.start, pattern, rowBytes);
  for (size_t done = 1; done < rows; done *= 2) {
    queue.copyStrided(to.at(0, done, 0).strided(), to.strided(),
                      {rowBytes, std::min(done, rows - done), 1});
  }
  for (size_t done = 1; done < slices; done *= 2) {
    queue.copyStrided(to.at(0, 0, done).strided(), to.strided(),
                      {rowBytes, rows, std::min(done, slices - done)});
  }
}

}  // namespace

Fill checkedFill(const backend::Strided& to, const Extent& extent, uint64_t value,
                 size_t elementBytes) {
  if (isEmpty(extent)) return {.extent = extent};
  const Region region = Region::find(to, extent);
  require(region.kind != Region::Kind::Pageable);
  require((reinterpret_cast<uintptr_t>(region.start) | region.rowPitch) % elementBytes == 0);
  return {region, extent, value, elementBytes};
}

void enqueueFill(Stream& stream, const Fill& fill) {
  if (isEmpty(fill.extent)) return;
  const TracedWork traced(stream, fill);
  Device& device = stream.device();
  const bool isAllocation = fill.to.owner || device.isHost();
  if (isAllocation && fill.to.isNativeTo(device)) {
    reconcileHostCopies();
    stream.submit([&](backend::Queue& queue) { fillInQueue(queue, fill); });
  } else if (fill.to.isOnDevice()) {
    stream.runOnHost([fill] {
      Stream& owners = streamsOf(*fill.to.owner).internal();
      enqueueFill(owners, fill);
      owners.synchronize();
    });
  } else {
    stream.runOnHost([fill] { fillOnHost(fill); });
  }
}

TraceEvent traceEventOf(const Fill& fill) {
  return {.kind = TraceEvent::Kind::Copy, .name = "memset", .bytes = volumeOf(fill.extent)};
}

}  // namespace chip::core
