#include "core/streams/stream_set.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/thread_state.h"
#include "core/devices/per_device.h"

namespace chip::core {

StreamSet& streamsOf(const Device& device) { return perDevice<StreamSet>(device); }

Stream& StreamSet::madeOnce(Lazy& lazy, Stream::Kind kind) {
  if (Stream* stream = lazy.stream) return *stream;
  const auto made = std::make_shared<Stream>(device_, kind);
  const std::lock_guard lock(mutex_);
  if (!lazy.owner) lazy.stream = (lazy.owner = made).get();
  return *lazy.owner;
}

Stream& StreamSet::ofThisThread() {
  std::vector<std::shared_ptr<Stream>>& borrowed = thisThread().streams;
  const size_t ordinal = device_.ordinal();
  if (borrowed.size() <= ordinal) borrowed.resize(ordinal + 1);
  if (borrowed[ordinal]) return *borrowed[ordinal];

  std::shared_ptr<Stream> stream;

  std::unique_lock lock(mutex_);
  if (!spare_.empty()) {
    stream = std::move(spare_.front());
    spare_.pop_front();
  }
  lock.unlock();
  if (stream && (stream->isCapturing || !stream->queryOwnWork()))
    takeBack(std::exchange(stream, nullptr));
  if (!stream) stream = std::make_shared<Stream>(device_, Stream::Kind::Blocking);
  stream->onlySubmitter_ = 0;
  // Runs when the thread ends.
  const auto giveBack = [this, stream](Stream*) { takeBack(stream); };
  borrowed[ordinal] = {stream.get(), giveBack};
  return *stream;
}

void StreamSet::takeBack(std::shared_ptr<Stream> stream) {
  const std::lock_guard lock(mutex_);
  spare_.push_back(std::move(stream));
}

std::vector<std::shared_ptr<Stream>> StreamSet::busy() {
  if (busyCount_ == 0) return {};
  const std::lock_guard lock(mutex_);
  return busy_;
}

std::vector<SyncPoint> StreamSet::tails() {
  std::vector<SyncPoint> points;
  for (const std::shared_ptr<Stream>& stream : busy()) points.push_back(stream->tail());
  return points;
}

void StreamSet::drainWhere(bool blockingOnly) {
  interop_.accountForExternalWork();
  std::vector<std::shared_ptr<Stream>> streams = busy();
  std::erase_if(streams, [&](const auto& stream) {
    return blockingOnly && stream->kind() == Stream::Kind::NonBlocking;
  });
  // Marking their ends first leaves out what other threads submit during the wait.
  const auto others = std::ranges::partition(streams, &Stream::isOnlyUsedByThisThread);
  std::vector<SyncPoint> ends;
  for (const std::shared_ptr<Stream>& stream : others) ends.push_back(stream->tail());
  std::for_each(streams.begin(), others.begin(), std::mem_fn(&Stream::drain));
  for (const SyncPoint& end : ends) end.wait();
  for (const std::shared_ptr<Stream>& stream : streams) delistIfIdle(*stream);
}

void StreamSet::poll() {
  for (const std::shared_ptr<Stream>& stream : busy()) {
    if (stream->poll(stream->submitted_)) delistIfIdle(*stream);
  }
}

void StreamSet::retire(std::shared_ptr<Stream> stream) {
  if (interop_.remove(*stream)) stream->drain();
  delistIfIdle(*stream);
  if (stream->isKnownIdle() || busyCount_ < nextPollAt_) return;
  poll();
  nextPollAt_ = 2 * busyCount_ + 16;
}

void StreamSet::keepUntilDone(const std::shared_ptr<void>& object) {
  interop_.accountForExternalWork();
  for (const std::shared_ptr<Stream>& stream : busy()) stream->keepUntilDone(object);
}

bool StreamSet::seemsIdle() {
  Stream& first = null();
  if (!first.isKnownIdle() && first.lastTicket() != ticketTakenForDone_) return false;
  return interop_.isEmpty() && std::ranges::all_of(busy(), [&](const auto& stream) {
           if (stream.get() == &first) return true;
           delistIfIdle(*stream);
           return stream->isKnownIdle();
         });
}

// A stream lists itself before it reads the point. So either it finds this one, or is found here.
bool StreamSet::tryToTakeForDone(Ticket ticket) {
  SyncPoint end = null().tail();
  if (end.ticket != ticket) return false;
  const std::lock_guard lock(mutex_);
  if (std::ranges::any_of(busy_, [&](const auto& stream) { return stream.get() != nullIfMade(); }))
    return false;
  if (ticket > ticketTakenForDone_) {
    takenForDone_ = std::move(end);
    ticketTakenForDone_ = ticket;
  }
  return true;
}

SyncPoint StreamSet::takenForDone() {
  const Ticket ticket = ticketTakenForDone_;
  if (ticket == 0 || nullIfMade()->isKnownDone(ticket)) return {};
  const std::lock_guard lock(mutex_);
  return takenForDone_;
}

void StreamSet::delistIfIdle(Stream& stream) {
  const std::lock_guard lock(stream.mutex_);
  if (stream.isKnownIdle()) delist(stream);
}

void StreamSet::noteBusy(Stream& stream) {
  if (!std::exchange(stream.isListed_, true)) {
    const std::lock_guard lock(mutex_);
    stream.listIndex_ = busy_.size();
    busy_.push_back(stream.shared_from_this());
    busyCount_ = busy_.size();
  }
  if (stream.kind() == Stream::Kind::Blocking && !std::exchange(stream.isUnjoined_, true))
    ++unjoinedCount_;
}

void StreamSet::noteJoined(Stream& stream) {
  if (std::exchange(stream.isUnjoined_, false)) --unjoinedCount_;
}

void StreamSet::delist(Stream& stream) {
  noteJoined(stream);
  if (!std::exchange(stream.isListed_, false)) return;
  const std::lock_guard lock(mutex_);
  busy_.back()->listIndex_ = stream.listIndex_;
  std::swap(busy_[stream.listIndex_], busy_.back());
  busy_.pop_back();
  busyCount_ = busy_.size();
}

void StreamSet::joinBlockingStreams(backend::Queue& nullQueue) {
  if (unjoinedCount_ == 0) return;
  for (const std::shared_ptr<Stream>& stream : busy()) {
    if (stream->kind() != Stream::Kind::Blocking) continue;
    const std::lock_guard lock(stream->mutex_);
    const SyncPoint end = stream->isUnjoined_ ? stream->tailWhileLocked() : SyncPoint{};
    if (end.marker) nullQueue.waitFor(end.marker);
    stream->isKnownIdle() ? delist(*stream) : noteJoined(*stream);
  }
}

}  // namespace chip::core
