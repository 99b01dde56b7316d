#include "core/streams/interop_streams.h"

#include <algorithm>

#include "core/devices/device.h"

namespace chip::core {
namespace {

bool areOrdered(const Stream& one, const Stream& other) {
  using Kind = Stream::Kind;
  return &one == &other || (one.kind() == Kind::Null && other.kind() == Kind::Blocking) ||
         (one.kind() == Kind::Blocking && other.kind() == Kind::Null);
}

}  // namespace

void InteropStreams::add(Stream& stream) {
  const std::lock_guard lock(mutex_);
  std::erase_if(streams_, [&](const auto& known) {
    return known.expired() || known.lock().get() == &stream;
  });
  streams_.push_back(stream.weak_from_this());
  count_ = streams_.size();
}

bool InteropStreams::remove(Stream& stream) {
  if (isEmpty()) return false;
  accountForExternalWork(&stream);
  const std::lock_guard lock(mutex_);
  const bool wasListed =
      std::erase_if(streams_, [&](const auto& known) { return known.lock().get() == &stream; });
  count_ = streams_.size();
  return wasListed;
}

void InteropStreams::orderAfter(const Stream& stream) {
  for (const std::shared_ptr<Stream>& interop : touch(&stream))
    interop->queue_->waitUntilSubmitted();
}

std::vector<std::shared_ptr<Stream>> InteropStreams::touch(const Stream* stream) {
  std::vector<std::shared_ptr<Stream>> touched;
  std::unique_lock lock(mutex_);
  for (const std::weak_ptr<Stream>& known : streams_) touched.push_back(known.lock());
  lock.unlock();
  std::erase_if(touched, [&](const std::shared_ptr<Stream>& interop) {
    return !interop || interop->device().fault() || (stream && !areOrdered(*interop, *stream));
  });
  for (const std::shared_ptr<Stream>& interop : touched)
    interop->submitToQueue([](backend::Queue&) {});
  return touched;
}

}  // namespace chip::core
