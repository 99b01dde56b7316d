#include "core/streams/shared_event.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/devices/lifetime.h"
#include "core/streams/stream_set.h"
#include "support/error.h"

namespace chip::core {

// In memory that the processes share. Records may finish out of order, so record n writes its own
// slot, done[n % kSlots]. A member is one SharedEvent object, in any process.
struct SharedEvent::SharedState {
  static constexpr uint64_t kSlots = 4096;
  static constexpr int kMemberBits = 20;

  // (number of the last record << kMemberBits) | the member that made it.
  std::atomic<uint64_t> latest;
  std::atomic<uint32_t> members;
  std::atomic<bool> hasFailed;    // some record will never be done
  std::atomic<uint32_t> changes;  // the futex word
  std::array<std::atomic<uint64_t>, kSlots> done;
};

namespace {

flock byteOf(uint32_t member) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = member, .l_len = 1};
}

Descriptor reopened(const Descriptor& file) {
  return {open(concat("/proc/self/fd/", file.get()).c_str(), O_RDWR | O_CLOEXEC), "open"};
}

Descriptor fetchState(const Token& token) {
  if (token.kind == IpcKind::Event && token.isFromThisProcess())
    refuse(hipErrorInvalidContext, "a process cannot open its own handle");
  return Descriptor::copyOf(fetch(IpcKind::Event, token).exported.file->get());
}

}  // namespace

class SharedEvent::Record final : public backend::Marker {
 public:
  Record(std::shared_ptr<SharedEvent> event, Device& device, uint64_t stamp)
      : event_(std::move(event)),
        streams_(streamsOf(device)),
        number_(stamp >> SharedState::kMemberBits),
        member_(stamp % (1 << SharedState::kMemberBits)) {}

  bool reached() override {
    if (isDone()) return true;
    if (!state_.hasFailed && isMemberAlive()) return false;
    if (isDone()) return true;
    state_.hasFailed = true;
    throw Error(Failure::DeviceLost,
                "the process that recorded an event ended, or failed, before its work was done");
  }

  void wait() override {
    sleepUntil([&] { return reached(); });
  }

  uint64_t nanoseconds() override { refuse(hipErrorInvalidHandle); }
  void* native() override {
    refuse(hipErrorNotSupported, "an interprocess event has no event of the driver's");
  }

  void finish(bool succeeded) {
    // Overwriting the slot early would make record number_ - kSlots read as done.
    const auto isOurTurn = [&] { return slot() + SharedState::kSlots >= number_; };
    if (succeeded) sleepUntil([&] { return isOurTurn() || state_.hasFailed; });
    if (succeeded && isOurTurn()) {
      slot() = number_;
    } else {
      state_.hasFailed = true;
    }
    ++state_.changes;
    syscall(SYS_futex, &state_.changes, FUTEX_WAKE, INT_MAX);
  }

 private:
  // Like hipStreamWaitValue, it gives up at process exit or a device reset.
  void sleepUntil(const auto& condition) {
    constexpr timespec kPause{0, 20'000'000};
    for (uint32_t seen = state_.changes; !condition(); seen = state_.changes) {
      if (processIsExiting() || streams_.valueWaitEpoch() != epoch_) return;
      syscall(SYS_futex, &state_.changes, FUTEX_WAIT, seen, &kPause);
    }
  }

  std::atomic<uint64_t>& slot() const { return state_.done[number_ % SharedState::kSlots]; }
  bool isDone() const { return slot() >= number_; }

  bool isMemberAlive() const {
    flock probe = byteOf(member_);
    return fcntl(event_->file_->get(), F_OFD_GETLK, &probe) != 0 || probe.l_type != F_UNLCK;
  }

  const std::shared_ptr<SharedEvent> event_;
  SharedState& state_ = event_->state_;
  const StreamSet& streams_;
  const uint64_t epoch_ = streams_.valueWaitEpoch();
  const uint64_t number_;
  const uint32_t member_;
};

SharedEvent::SharedEvent() : SharedEvent(Descriptor::memoryFile("hipEvent", sizeof(SharedState))) {}

SharedEvent::SharedEvent(const Token& token) : SharedEvent(fetchState(token)) {}

SharedEvent::SharedEvent(Descriptor file)
    : file_(std::make_shared<Descriptor>(std::move(file))),
      presence_(reopened(*file_)),
      state_(*static_cast<SharedState*>(file_->map(sizeof(SharedState)))),
      member_(state_.members++ % (1 << SharedState::kMemberBits)) {
  flock claim = byteOf(member_);
  fcntl(presence_.get(), F_OFD_SETLK, &claim);
}

SharedEvent::~SharedEvent() { munmap(&state_, sizeof state_); }

Token SharedEvent::exportToken() {
  std::call_once(exportOnce_, [&] { export_.emplace(IpcKind::Event, ExportedRange{{file_}}); });
  return export_->token();
}

void SharedEvent::record(Stream& stream) {
  Device& device = stream.device();
  device.requireHealthy();
  const auto next = [&](uint64_t last) {
    return ((last >> SharedState::kMemberBits) + 1) << SharedState::kMemberBits | member_;
  };
  uint64_t last = state_.latest;
  while (!state_.latest.compare_exchange_weak(last, next(last))) {
  }
  Record record(shared_from_this(), device, next(last));
  try {
    stream.runOnHost([record, &device]() mutable { record.finish(!device.fault()); });
  } catch (...) {
    record.finish(false);
    throw;
  }
}

SyncPoint SharedEvent::latest(Device& device) {
  const uint64_t stamp = state_.latest;
  if (stamp == 0) return {};
  return {.marker = std::make_shared<Record>(shared_from_this(), device, stamp),
          .device = &device,
          .isOnHost = true};
}

}  // namespace chip::core
