#include "core/memory/copy.h"

#include <cstring>

#include "core/memory/device_allocator.h"
#include "core/memory/host_copies.h"
#include "core/memory/staging.h"
#include "core/streams/stream_set.h"
#include "core/streams/traced_work.h"

namespace chip::core {
namespace {

using Kind = Region::Kind;

// Up to here, the driver's cost for a command outweighs an extra memcpy.
constexpr size_t kSmallCopyBytes = size_t{1} << 20;

// HIP infers the direction, so a swapped one is accepted. But pageable memory where the direction
// needs a device pointer is most likely a freed allocation.
void checkDirection(const Copy& copy, hipMemcpyKind kind) {
  const int unknownSides = (copy.to.kind == Kind::Pageable) + (copy.from.kind == Kind::Pageable);
  const bool oneIsDevice = kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToHost;
  const bool bothAreDevice = kind == hipMemcpyDeviceToDevice || kind == hipMemcpyDeviceToDeviceNoCU;
  if ((oneIsDevice && unknownSides == 2) || (bothAreDevice && unknownSides > 0)) {
    refuse(hipErrorInvalidValue, "the copy's direction needs a device pointer where there is none");
  }
}

bool isForeign(const Region& side, Device& device) {
  return side.isOnDevice() && !side.isNativeTo(device);
}

// For device memory that the stream's own device cannot reach. Waits for it.
void copyThroughOwners(const Copy& copy) {
  const auto byOwner = [](const Copy& part) {
    Device& owner = *(part.to.isOnDevice() ? part.to : part.from).owner;
    copyAndWait(streamsOf(owner).internal(), part);
  };
  if (!copy.to.isOnDevice() || !copy.from.isOnDevice() || copy.to.owner == copy.from.owner)
    return byOwner(copy);
  for (const Copy& piece : piecesOf(copy)) {
    const Staging staging(*copy.from.owner, piece.extent);
    byOwner({staging.region, piece.from, piece.extent});
    byOwner({piece.to, staging.region, piece.extent});
  }
}

void enqueueOverlapping(Stream& stream, char* to, const char* from, size_t bytes) {
  const auto spare = std::make_shared<Block>(
      allocatorOf(stream.device()).allocate(backend::MemoryKind::Device, bytes));
  stream.submit([&](backend::Queue& queue) {
    queue.copy(spare->get(), from, bytes);
    queue.copy(to, spare->get(), bytes);
  });
  stream.keepUntilDone(spare);
}

bool isSmall(const Copy& copy) { return volumeOf(copy.extent) <= kSmallCopyBytes; }

// Whether the calling thread should do the copy itself, once the stream has caught up.
bool suitsHost(const Copy& copy) {
  const auto suitsMemcpy = [&](const Region& side) {
    return !side.isOnDevice() || (side.owner->isHost() && isSmall(copy));
  };
  return suitsMemcpy(copy.to) && suitsMemcpy(copy.from);
}

// Whether the driver handles the pageable side better than staging would.
bool suitsDriver(Device& device, const Copy& copy) {
  if (isForeign(copy.to, device) || isForeign(copy.from, device)) return true;
  if (isSmall(copy)) return false;
  const bool isLinear = copy.to.isPacked(copy.extent) && copy.from.isPacked(copy.extent);
  // A card that reaches pageable memory does so by page faults.
  return device.isHost() || (device.info().integrated && isLinear);
}

bool hasPageableSide(const Copy& copy) {
  return copy.to.kind == Kind::Pageable || copy.from.kind == Kind::Pageable;
}

}  // namespace

Copy checkedCopy(const backend::Strided& to, const backend::Strided& from, const Extent& extent,
                 hipMemcpyKind kind) {
  require(static_cast<unsigned>(kind) <= hipMemcpyDefault || kind == hipMemcpyDeviceToDeviceNoCU,
          hipErrorInvalidMemcpyDirection);
  if (isEmpty(extent)) return {.extent = extent};
  const Copy copy{Region::find(to, extent), Region::find(from, extent), extent};
  checkDirection(copy, kind);
  return copy;
}

void copyOnHost(const Copy& copy) {
  const Extent& extent = copy.extent;
  if (copy.to.isPacked(extent) && copy.from.isPacked(extent)) {
    std::memmove(copy.to.start, copy.from.start, volumeOf(extent));
    return;
  }
  for (size_t z = 0; z < extent.slices; ++z) {
    for (size_t y = 0; y < extent.rows; ++y) {
      std::memmove(copy.to.at(0, y, z).start, copy.from.at(0, y, z).start, extent.rowBytes);
    }
  }
}

void enqueueCopy(Stream& stream, const Copy& copy) {
  if (isEmpty(copy.extent)) return;
  const TracedWork traced(stream, copy);
  Device& device = stream.device();
  if (isForeign(copy.to, device) || isForeign(copy.from, device))
    return stream.runOnHost([copy] { copyThroughOwners(copy); });
  if (!copy.to.isNativeTo(device) && !copy.from.isNativeTo(device))
    return stream.runOnHost([copy] { copyOnHost(copy); });

  reconcileHostCopies();
  const Region to = copy.to.current();
  const Region from = copy.from.current();
  const size_t bytes = volumeOf(copy.extent);
  if (!to.isPacked(copy.extent) || !from.isPacked(copy.extent)) {
    stream.submit([&](backend::Queue& queue) {
      queue.copyStrided(to.strided(), from.strided(), copy.extent);
    });
  } else if (to.start < from.start + bytes && from.start < to.start + bytes) {
    enqueueOverlapping(stream, to.start, from.start, bytes);
  } else {
    stream.submit([&](backend::Queue& queue) { queue.copy(to.start, from.start, bytes); });
  }
}

void copyAsync(Stream& stream, const Copy& copy) {
  if (isEmpty(copy.extent)) return;
  const TracedWork traced(stream, copy);
  if (!hasPageableSide(copy)) return enqueueCopy(stream, copy);
  const bool canReturnEarly = copy.to.isOnDevice() && !suitsDriver(stream.device(), copy);
  canReturnEarly ? stagedUpload(stream, copy) : copyAndWait(stream, copy);
}

void copyAndWait(Stream& stream, const Copy& copy) {
  if (isEmpty(copy.extent)) return;
  const TracedWork traced(stream, copy);
  Device& device = stream.device();
  if (suitsHost(copy)) {
    stream.drainWithDependencies();
    device.concludeWait();
    return copyOnHost(copy);
  }
  if (!hasPageableSide(copy) || suitsDriver(device, copy)) {
    enqueueCopy(stream, copy);
  } else if (copy.to.isOnDevice()) {
    stagedUploadAndWait(stream, copy);
  } else {
    stagedDownload(stream, copy);
  }
  stream.drain();
  device.concludeWait();
}

TraceEvent traceEventOf(const Copy& copy) {
  constexpr const char* kNames[2][2] = {{"memcpy host to host", "memcpy host to device"},
                                        {"memcpy device to host", "memcpy device to device"}};
  return {.kind = TraceEvent::Kind::Copy,
          .name = kNames[copy.from.isOnDevice()][copy.to.isOnDevice()],
          .bytes = volumeOf(copy.extent)};
}

}  // namespace chip::core
