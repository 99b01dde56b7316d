#include "core/memory/staging.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <future>

#include "core/base/guarded.h"
#include "core/devices/per_device.h"
#include "core/diagnostics/options.h"
#include "core/memory/device_allocator.h"
#include "core/streams/stream_set.h"
#include "support/cores.h"

namespace chip::core {
namespace {

constexpr size_t kPieceBytes = size_t{1} << 20;
constexpr size_t kPiecesInFlight = 2;
constexpr size_t kShortBytes = size_t{64} << 10;

Region packedAt(char* start, const Extent& extent, Device& device) {
  return {start, extent.rowBytes, extent.rowBytes * extent.rows, Region::Kind::Host, &device};
}

// Short uploads are cut from one block in turn, as allocating for each would add a fifth to its
// cost. The streams that use the block own it.
class ShortUploads {
 public:
  explicit ShortUploads(Device&) {}

  void send(Stream& stream, const Copy& copy) {
    const size_t bytes = roundUp(volumeOf(copy.extent), kCacheLineBytes);
    Piece piece = cut(bytes);
    if (!piece.block) piece = cutFromNewBlock(stream, bytes);
    const Region staging = packedAt(piece.start, copy.extent, stream.device());
    copyOnHost({staging, copy.from, copy.extent});
    enqueueCopy(stream, {copy.to, staging, copy.extent});
    stream.keepUntilDone(std::move(piece.block));
  }

 private:
  static constexpr size_t kBlockBytes = 4 * kShortBytes;
  static constexpr size_t kCacheLineBytes = 64;

  struct Piece {
    std::shared_ptr<Block> block;
    char* start = nullptr;
  };
  struct Current {
    std::weak_ptr<Block> block;
    size_t usedBytes = 0;
  };

  Piece cut(size_t bytes) {
    const auto current = current_.lock();
    if (current->usedBytes + bytes > kBlockBytes) return {};
    Piece piece{current->block.lock()};
    if (piece.block) piece.start = piece.block->get() + current->usedBytes;
    current->usedBytes += bytes;
    return piece;
  }

  Piece cutFromNewBlock(Stream& stream, size_t bytes) {
    // Taking back full blocks costs less than pinning new ones.
    if (!current_.lock()->block.expired()) stream.poll(stream.lastTicket());
    const auto block = std::make_shared<Block>(
        allocatorOf(stream.device()).allocate(backend::MemoryKind::Host, kBlockBytes));
    const auto current = current_.lock();
    current->block = block;
    current->usedBytes = bytes;
    return {block, block->get()};
  }

  Guarded<Current, SpinLock> current_;
};

void upload(Stream& stream, std::span<const Copy> pieces) {
  std::vector<SyncPoint> sent;
  for (const Copy& piece : pieces) {
    if (sent.size() >= kPiecesInFlight) sent[sent.size() - kPiecesInFlight].wait();
    // Taking back the buffers of earlier copies costs less than pinning new ones.
    if (sent.empty()) stream.poll(stream.lastTicket());
    const auto staging = std::make_shared<Staging>(stream.device(), piece.extent);
    copyOnHost({staging->region, piece.from, piece.extent});
    enqueueCopy(stream, {piece.to, staging->region, piece.extent});
    stream.keepUntilDone(staging);
    if (pieces.size() > kPiecesInFlight) sent.push_back(stream.tail());
  }
}

void download(Stream& stream, std::span<const Copy> pieces) {
  std::deque<std::pair<std::shared_ptr<Staging>, SyncPoint>> inFlight;
  size_t requested = 0;
  for (const Copy& piece : pieces) {
    for (; requested < pieces.size() && inFlight.size() < kPiecesInFlight; ++requested) {
      const Copy& next = pieces[requested];
      const auto staging = std::make_shared<Staging>(stream.device(), next.extent);
      enqueueCopy(stream, {staging->region, next.from, next.extent});
      stream.keepUntilDone(staging);
      inFlight.emplace_back(staging, pieces.size() > 1 ? stream.tail() : SyncPoint{});
    }
    const auto& [staging, arrival] = inFlight.front();
    pieces.size() > 1 ? arrival.wait() : stream.drain();
    stream.device().requireHealthy();
    copyOnHost({piece.to, staging->region, piece.extent});
    inFlight.pop_front();
  }
}

// One thread's memcpy is far slower than the bus, so several share a large copy. But pinning a
// thread's buffers takes as long as copying several MiB. The sum of the two times is least when the
// number of threads grows as the square root of all that has been copied.
size_t threadsFor(size_t pieces) {
  constexpr size_t kPiecesPerPinning = 4;
  static const size_t most = std::clamp<size_t>(usableCores() / 2, 1, 8);
  static std::atomic<size_t> piecesSoFar = 0;
  const auto earned = static_cast<size_t>(std::sqrt((piecesSoFar += pieces) / kPiecesPerPinning));
  return std::clamp<size_t>(std::min(earned, pieces / kPiecesInFlight), 1, most);
}

void inParallel(Stream& stream, const Copy& copy, void (*move)(Stream&, std::span<const Copy>)) {
  if (volumeOf(copy.extent) <= kPieceBytes) return move(stream, {&copy, 1});
  const std::vector<Copy> pieces = piecesOf(copy);
  const size_t threads = threadsFor(pieces.size());
  const auto share = [&](size_t index) {
    const size_t first = pieces.size() * index / threads;
    move(stream, std::span(pieces).subspan(first, pieces.size() * (index + 1) / threads - first));
  };
  std::vector<std::future<void>> helpers;
  for (size_t index = 1; index < threads; ++index)
    helpers.push_back(std::async(std::launch::async, share, index));
  share(0);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

Staging::Staging(Device& device, const Extent& extent)
    : block(allocatorOf(device).allocate(backend::MemoryKind::Host, volumeOf(extent))),
      region(packedAt(block.get(), extent, device)) {}

std::vector<Copy> piecesOf(const Copy& copy) {
  const bool isLinear = copy.to.isPacked(copy.extent) && copy.from.isPacked(copy.extent);
  const Extent whole = isLinear ? Extent{volumeOf(copy.extent), 1, 1} : copy.extent;
  const size_t width = std::min(whole.rowBytes, kPieceBytes);
  const size_t rows = std::min(whole.rows, kPieceBytes / width);
  const size_t slices = std::min(whole.slices, kPieceBytes / width / rows);
  std::vector<Copy> pieces;
  for (size_t z = 0; z < whole.slices; z += slices) {
    for (size_t y = 0; y < whole.rows; y += rows) {
      for (size_t x = 0; x < whole.rowBytes; x += width) {
        const Extent extent{std::min(width, whole.rowBytes - x), std::min(rows, whole.rows - y),
                            std::min(slices, whole.slices - z)};
        pieces.push_back({copy.to.at(x, y, z), copy.from.at(x, y, z), extent});
      }
    }
  }
  return pieces;
}

void stagedUpload(Stream& stream, const Copy& copy) {
  if (volumeOf(copy.extent) > kShortBytes) return inParallel(stream, copy, upload);
  perDevice<ShortUploads>(stream.device()).send(stream, copy);
}

bool tryToUploadEarly(Stream& stream, const Copy& copy) {
  Device& device = stream.device();
  // On NVIDIA's GPUs no other process or device reaches the memory.
  const bool hasOnlyStreams =
      device.info().target.kind == code::TargetKind::Nvidia && !device.hasNativeUsers;
  if (!hasOnlyStreams || stream.kind() != Stream::Kind::Null || copy.to.owner != &device ||
      volumeOf(copy.extent) > kShortBytes || diagnostics().watchesWork)
    return false;
  const Ticket before = stream.lastTicket();
  if (!streamsOf(device).seemsIdle()) return false;
  stagedUpload(stream, copy);
  if (!streamsOf(device).tryToTakeForDone(before + 1)) stream.drain();
  return true;
}

void stagedUploadAndWait(Stream& stream, const Copy& copy) {
  // Earlier work, such as a host function, may have yet to write the source. That is rare, so a
  // short copy saves a wait by going ahead, and is repeated if the source has changed.
  const size_t bytes = volumeOf(copy.extent);
  if (bytes <= kShortBytes && copy.from.isPacked(copy.extent)) {
    const auto staging = std::make_shared<Staging>(stream.device(), copy.extent);
    std::memcpy(staging->region.start, copy.from.start, bytes);
    enqueueCopy(stream, {copy.to, staging->region, copy.extent});
    stream.keepUntilDone(staging);
    stream.drain();
    if (std::memcmp(staging->region.start, copy.from.start, bytes) == 0) return;
  }
  stream.drainWithDependencies();
  stagedUpload(stream, copy);
  stream.drain();
}

void stagedDownload(Stream& stream, const Copy& copy) { inParallel(stream, copy, download); }

}  // namespace chip::core
