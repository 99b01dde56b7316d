#include "core/streams/stream.h"

#include <time.h>
#include <utility>

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/base/stale_handle.h"
#include "core/base/thread_state.h"
#include "core/devices/device_list.h"
#include "core/streams/host_worker.h"
#include "core/streams/stream_set.h"
#include "support/error.h"

namespace chip::core {
namespace {

// onlySubmitter_ is (submissions still needed << 48) | the last submitter's thread number. After a
// change of thread, it takes this many submissions in a row to count as the only submitter again.
constexpr uint64_t kSubmissionsToOwn = 64;
constexpr uint64_t kOneToCome = uint64_t{1} << 48;

// Runs a driver call. If the device is lost, sets its fault and returns false.
template <class Action>
bool catchDeviceLoss(Device& device, Action action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    const bool isBadAccess = error.failure() == Failure::IllegalAddress;
    if (!isBadAccess && error.failure() != Failure::DeviceLost) throw;
    device.setFault(isBadAccess ? hipErrorIllegalAddress : hipErrorLaunchFailure, error.what());
    return false;
  }
}

// Good to a few milliseconds, and cheap enough for every launch.
int64_t coarseMicroseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
}

bool shareOwner(const std::shared_ptr<void>& a, const std::shared_ptr<void>& b) {
  return !a.owner_before(b) && !b.owner_before(a);
}

backend::Priority driverPriority(int priority) {
  if (priority == 0) return backend::Priority::Normal;
  return priority < 0 ? backend::Priority::High : backend::Priority::Low;
}

}  // namespace

bool SyncPoint::reached() const {
  if (!marker) return true;
  bool done = true;
  catchDeviceLoss(*device, [&] { done = marker->reached(); });
  if (const auto owner = done ? stream.lock() : nullptr) owner->complete(ticket);
  return done;
}

void SyncPoint::wait() const {
  if (!marker) return;
  const std::shared_ptr<Stream> owner = stream.lock();
  if (owner && owner->isKnownDone(ticket)) return;
  if (owner) owner->awaitHostFunctions(ticket);
  catchDeviceLoss(*device, [&] { marker->wait(); });
  if (owner) owner->complete(ticket);
}

Stream::Stream(Device& device, Kind kind, int priority, std::unique_ptr<backend::Queue> queue)
    : device_(device),
      set_(streamsOf(device)),
      kind_(kind),
      priority_(std::clamp(priority, kGreatestPriority, kLeastPriority)),
      queue_(queue ? std::move(queue) : device.driver().makeQueue(driverPriority(priority))) {}

Stream::~Stream() {
  if (worker_) worker_->dismiss();
}

// As in Dekker's algorithm, the null stream and a blocking stream each publish that they are
// submitting before they read the other's state. So of two racing submissions, at least one waits
// for the other.
SyncPoint Stream::announceSubmission(std::unique_lock<SpinLock>& lock) {
  set_.noteBusy(*this);
  if (kind_ == Kind::Null) announced_ = submitted_ + 1;
  if (kind_ == Kind::NonBlocking) {
    SyncPoint point = set_.takenForDone();
    return point.ticket > nullTicketSeen_ ? std::move(point) : SyncPoint{};
  }
  Stream* null = kind_ == Kind::Blocking ? set_.nullIfMade() : nullptr;
  if (!null || null->announced_ <= nullTicketSeen_) return {};
  lock.unlock();
  const std::lock_guard nullLock(null->mutex_);
  lock.lock();
  set_.noteBusy(*this);
  return null->tailWhileLocked();
}

bool Stream::accountForInterop() {
  if (set_.interop().isEmpty()) return false;
  set_.interop().accountForExternalWork(this);
  return true;
}

void Stream::orderInteropAfter() { set_.interop().orderAfter(*this); }

// A kernel that faulted has left them counting, until the device is reset.
code::BlockCounters& Stream::blockCounters() {
  const std::lock_guard lock(mutex_);
  const uint64_t generation = device_.generation();
  const bool wasReset = std::exchange(counterGeneration_, generation) != generation;
  const uint32_t cores = device_.info().multiprocessors;
  if (!blockCounters_)
    blockCounters_ = std::make_unique<code::BlockCounters>(cores);
  else if (wasReset)
    *blockCounters_ = code::BlockCounters(cores);
  return *blockCounters_;
}

void* Stream::exposeNative() {
  set_.interop().add(*this);
  takeTicket();
  return queue_->exposeNative();
}

std::unique_lock<SpinLock> Stream::beginSubmission() {
  device_.requireHealthy();
  std::unique_lock lock(mutex_);
  const SyncPoint nullTail = announceSubmission(lock);
  try {
    if (nullTail.marker) queue_->waitFor(nullTail.marker);
    nullTicketSeen_ = std::max(nullTicketSeen_, nullTail.ticket);
    if (kind_ == Kind::Null) set_.joinBlockingStreams(*queue_);
  } catch (...) {
    abandonSubmission();
  }
  return lock;
}

void Stream::abandonSubmission() {
  noteSubmission();  // the waits may be in the queue
  catchDeviceLoss(device_, [] { throw; });
  refuse(device_.fault());
}

Ticket Stream::noteSubmission() {
  const uint64_t thread = thisThread().number;
  const uint64_t before = onlySubmitter_;
  if (before != thread) {
    onlySubmitter_ = before % kOneToCome == thread ? before - kOneToCome
                     : before                      ? thread + kSubmissionsToOwn * kOneToCome
                                                   : thread;
  }
  const Ticket ticket = submitted_ + 1;
  if (latestMarked_ != ticket)
    lastSubmissionTime_.store(coarseMicroseconds(), std::memory_order_relaxed);
  submitted_.store(ticket, std::memory_order_release);
  return ticket;
}

SyncPoint Stream::record(bool timed) {
  SyncPoint point = mark(timed);
  point.stream = weak_from_this();
  return point;
}

void Stream::waitFor(const SyncPoint& point) {
  const std::shared_ptr<Stream> owner = point.stream.lock();
  if (!point.marker) return;
  if (point.ticket && (!owner || owner.get() == this || owner->isKnownDone(point.ticket))) return;
  if (point.device != &device_ || point.isOnHost) return runOnHost([point] { point.wait(); });
  submit([&](backend::Queue& queue) {
    queue.waitFor(point.marker);
    lastAwaited_ = {.stream = point.stream, .ticket = point.ticket};
  });
}

SyncPoint Stream::lastAwaited() {
  const std::lock_guard lock(mutex_);
  return lastAwaited_;
}

void Stream::runOnHost(std::function<void()> task) {
  submit([&](backend::Queue& queue) {
    if (!worker_) worker_ = std::make_shared<HostWorker>();
    hasWorker_ = true;
    SyncPoint before{queue.mark(false), &device_};
    worker_->add({std::move(before), std::move(task), queue.gate(), this, submitted_ + 1});
  });
}

void Stream::keepUntilDone(std::shared_ptr<void> object) {
  std::unique_lock lock(mutex_);
  keepsObjects_ = true;
  if (isKnownIdle()) return lock.unlock();
  if (!kept_.empty() && shareOwner(kept_.back().second, object)) {
    kept_.back().first = submitted_;
    return;
  }
  kept_.emplace_back(submitted_, std::move(object));
  // A program that never waits must not pile them up.
  constexpr size_t kPollEvery = 32;
  if (kept_.size() % kPollEvery != 0) return;
  const Ticket newest = submitted_;
  lock.unlock();
  poll(newest);
}

void Stream::complete(Ticket ticket) {
  Ticket known = completed_;
  while (known < ticket && !completed_.compare_exchange_weak(known, ticket)) {
  }
  if (!keepsObjects_) return;
  std::vector<std::shared_ptr<void>> done;  // destroyed after the lock is released
  const std::lock_guard lock(mutex_);
  for (; !kept_.empty() && isKnownDone(kept_.front().first); kept_.pop_front()) {
    done.push_back(std::move(kept_.front().second));
  }
  keepsObjects_ = !kept_.empty();
}

SyncPoint Stream::tailWhileLocked() {
  const Ticket ticket = submitted_;
  if (isKnownDone(ticket)) return {.ticket = ticket};
  const auto mark = [&] {
    latestMarker_ = queue_->mark(false);
    latestMarked_ = ticket;
  };
  if (latestMarked_ == ticket || catchDeviceLoss(device_, mark))
    return {latestMarker_, &device_, weak_from_this(), ticket};
  completed_ = ticket;
  return {.ticket = ticket};
}

SyncPoint Stream::tail() {
  const std::lock_guard lock(mutex_);
  return tailWhileLocked();
}

bool Stream::poll(Ticket ticket) {
  // Polling the same marker until it is reached makes progress however fast new work arrives.
  for (int round = 0; round < 2 && !isKnownDone(ticket); ++round) {
    std::unique_lock lock(mutex_);
    if (isKnownDone(probe_.ticket)) probe_ = tailWhileLocked();
    const SyncPoint probe = probe_;
    lock.unlock();
    if (!probe.reached()) break;
  }
  return isKnownDone(ticket);
}

bool Stream::queryOwnWork(bool usesLongestGrace) {
  std::unique_lock lock(mutex_);
  const bool markerIsNew = latestMarked_ != submitted_;
  const SyncPoint end = tailWhileLocked();
  lock.unlock();
  // Even an idle queue takes a moment to reach a new marker, so poll it for a grace period. Older
  // work is likelier to be done, and gets a longer one.
  const int64_t age = usesLongestGrace ? INT64_MAX : coarseMicroseconds() - lastSubmissionTime_;
  const std::chrono::microseconds grace(markerIsNew ? std::clamp<int64_t>(age / 4, 20, 20'000) : 0);
  const auto deadline = std::chrono::steady_clock::now() + grace;
  while (!end.reached()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

bool Stream::query() {
  if (kind_ == Kind::Null) set_.takenForDone().wait();
  const auto isDone = [&](bool usesLongestGrace) {
    if (!queryOwnWork(usesLongestGrace)) return false;
    return kind_ != Kind::Null || std::ranges::all_of(set_.busy(), [&](auto& peer) {
             return peer->kind_ != Kind::Blocking || peer->queryOwnWork(usesLongestGrace);
           });
  };
  // Only a new marker shows whether the program has added its own commands to an interop stream.
  const bool done = isDone(false) && (!set_.interop().accountForExternalWork(this) || isDone(true));
  if (done) device_.concludeWait();
  return done;
}

void Stream::awaitHostFunctions(Ticket ticket) {
  if (!hasWorker_) return;
  const ThreadState& thread = thisThread();
  if (thread.servedStream == this && ticket >= thread.servedTicket)
    refuse(hipErrorNotSupported, "a host function cannot wait for its own stream", LogLevel::Error);
  // A CPU driver's wait spins, and would take a core from them.
  if (device_.isHost()) worker_->waitFor(ticket);
}

bool Stream::isOnlyUsedByThisThread() const { return onlySubmitter_ == thisThread().number; }

void Stream::drain() {
  const Ticket ticket = submitted_;
  if (isKnownDone(ticket)) return;
  // Queue::finish needs no marker, but would also wait for what other threads add meanwhile.
  if (!isOnlyUsedByThisThread()) return tail().wait();
  awaitHostFunctions(ticket);
  catchDeviceLoss(device_, [&] { queue_->finish(); });
  complete(ticket);
}

void Stream::drainWithDependencies() {
  if (kind_ == Kind::Null) return set_.drainBlocking();
  set_.interop().accountForExternalWork(this);
  if (Stream* null = kind_ == Kind::Blocking ? set_.nullIfMade() : nullptr) null->drain();
  drain();
}

void Stream::synchronize() {
  if (kind_ != Kind::Null) set_.interop().accountForExternalWork(this);
  kind_ == Kind::Null ? drainWithDependencies() : drain();
  device_.concludeWait();
}

std::shared_ptr<Stream> findStream(hipStream_t handle) {
  if (!handle) handle = thisThread().defaultsToOwnStream ? hipStreamPerThread : hipStreamLegacy;
  const bool isNull = handle == hipStreamLegacy;
  if (!isNull && handle != hipStreamPerThread)
    return unlessStale(StreamHandles::find(handle), "stream");
  // These are never destroyed, so threads need not contend for a reference count.
  StreamSet& streams = streamsOf(currentDevice());
  return {std::shared_ptr<void>(), isNull ? &streams.null() : &streams.ofThisThread()};
}

}  // namespace chip::core
