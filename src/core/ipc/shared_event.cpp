#include "core/ipc/shared_event.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/device.h"
#include "core/lifetime.h"
#include "support/error.h"

namespace chip::core {

// Records in different streams may finish in any order, so each has a slot to itself for a while.
struct SharedEvent::Board {
  static constexpr uint64_t kSlots = 4096;
  static constexpr int kMemberBits = 20;

  // The last record's number, and below it the member that made it.
  std::atomic<uint64_t> latest;
  std::atomic<uint32_t> members;
  std::atomic<bool> hasFailed;    // some record will never be done
  std::atomic<uint32_t> changes;  // what waiters sleep on
  std::array<std::atomic<uint64_t>, kSlots> done;
};

namespace {

flock byteOf(uint32_t member) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = member, .l_len = 1};
}

Descriptor reopened(const Descriptor& file) {
  return {open(concat("/proc/self/fd/", file.get()).c_str(), O_RDWR | O_CLOEXEC), "open"};
}

Descriptor fetchBoard(const Token& token) {
  if (token.kind == Offered::Event && token.isFromThisProcess())
    refuse(hipErrorInvalidContext, "a process cannot open its own handle");
  return Descriptor::copyOf(fetch(Offered::Event, token).parcel.file->get());
}

}  // namespace

class SharedEvent::Record final : public backend::Marker {
 public:
  Record(std::shared_ptr<SharedEvent> event, Device& device, uint64_t stamp)
      : event_(std::move(event)),
        streams_(device.streams()),
        number_(stamp >> Board::kMemberBits),
        member_(stamp % (1 << Board::kMemberBits)) {}

  bool reached() override {
    if (isDone()) return true;
    if (!board_.hasFailed && isMemberAlive()) return false;
    if (isDone()) return true;
    board_.hasFailed = true;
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
    // The slot's last user must not read as done before it is.
    const auto isOurTurn = [&] { return slot() + Board::kSlots >= number_; };
    if (succeeded) sleepUntil([&] { return isOurTurn() || board_.hasFailed; });
    if (succeeded && isOurTurn()) {
      slot() = number_;
    } else {
      board_.hasFailed = true;
    }
    ++board_.changes;
    syscall(SYS_futex, &board_.changes, FUTEX_WAKE, INT_MAX);
  }

 private:
  // As a wait for a value, it gives up at an exit or a reset.
  void sleepUntil(const auto& condition) {
    constexpr timespec kPause{0, 20'000'000};
    for (uint32_t seen = board_.changes; !condition(); seen = board_.changes) {
      if (processIsExiting() || streams_.valueWaitEpoch() != epoch_) return;
      syscall(SYS_futex, &board_.changes, FUTEX_WAIT, seen, &kPause);
    }
  }

  std::atomic<uint64_t>& slot() const { return board_.done[number_ % Board::kSlots]; }
  bool isDone() const { return slot() >= number_; }

  bool isMemberAlive() const {
    flock probe = byteOf(member_);
    return fcntl(event_->file_->get(), F_OFD_GETLK, &probe) != 0 || probe.l_type != F_UNLCK;
  }

  const std::shared_ptr<SharedEvent> event_;
  Board& board_ = event_->board_;
  const StreamSet& streams_;
  const uint64_t epoch_ = streams_.valueWaitEpoch();
  const uint64_t number_;
  const uint32_t member_;
};

SharedEvent::SharedEvent() : SharedEvent(Descriptor::memoryFile("hipEvent", sizeof(Board))) {}

SharedEvent::SharedEvent(const Token& token) : SharedEvent(fetchBoard(token)) {}

SharedEvent::SharedEvent(Descriptor file)
    : file_(std::make_shared<Descriptor>(std::move(file))),
      presence_(reopened(*file_)),
      board_(*static_cast<Board*>(file_->map(sizeof(Board)))),
      member_(board_.members++ % (1 << Board::kMemberBits)) {
  flock claim = byteOf(member_);
  fcntl(presence_.get(), F_OFD_SETLK, &claim);
}

SharedEvent::~SharedEvent() { munmap(&board_, sizeof board_); }

Token SharedEvent::offer() {
  std::call_once(offered_, [&] { offer_.emplace(Offered::Event, Goods{{file_}}); });
  return offer_->token();
}

void SharedEvent::record(Stream& stream) {
  Device& device = stream.device();
  device.requireHealthy();
  const auto next = [&](uint64_t last) {
    return ((last >> Board::kMemberBits) + 1) << Board::kMemberBits | member_;
  };
  uint64_t last = board_.latest;
  while (!board_.latest.compare_exchange_weak(last, next(last))) {
  }
  Record record(shared_from_this(), device, next(last));
  try {
    stream.runOnHost([record, &device]() mutable { record.finish(!device.fault()); });
  } catch (...) {
    record.finish(false);
    throw;
  }
}

Point SharedEvent::latest(Device& device) {
  const uint64_t stamp = board_.latest;
  if (stamp == 0) return {};
  return {.marker = std::make_shared<Record>(shared_from_this(), device, stamp),
          .device = &device,
          .isOnHost = true};
}

}  // namespace chip::core
