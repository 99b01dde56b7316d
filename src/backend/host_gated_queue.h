// A queue whose gates are kept on the host: what follows one reaches the driver only once it opens.
//
// On Intel's GPUs a device-side wait for the host would stall every queue that shares the engine,
// a driver may block in a call whose dependencies are not met, and OpenCL's user events are
// reported not to wake barriers.
#pragma once

#include <algorithm>
#include <array>

#include "backend/backlog.h"

namespace chip::backend {

// `Commands` has Queue's functions but for gate, finish and waitUntilSubmitted. It is called by one
// thread at a time, and also has:
//   static bool kNeedsFlush: false if flush() does nothing.
//   Backlog::Command save(Kernel&, const Launch&), save(Recording&): for submitting later.
//   bool isIdle(): nothing has been submitted since the start, or since it was seen to have ended.
//   void noteReached(const Marker&): the host has waited for that marker.
template <class Commands>
class HostGatedQueue final : public Queue {
 public:
  explicit HostGatedQueue(auto&&... arguments)
      : commands_(std::forward<decltype(arguments)>(arguments)...) {}
  ~HostGatedQueue() override { backlog_.lockWhenEmpty(); }

  void launch(Kernel& kernel, const Launch& launch) override {
    const auto lock = backlog_.lockUnlessFailed();
    backlog_.empty() ? commands_.launch(kernel, launch) : hold(commands_.save(kernel, launch));
  }

  void replay(Recording& recording) override {
    const auto lock = backlog_.lockUnlessFailed();
    backlog_.empty() ? commands_.replay(recording) : hold(commands_.save(recording));
  }

  void copy(void* to, const void* from, size_t bytes) override {
    submit([=, this] { commands_.copy(to, from, bytes); });
  }

  void copyStrided(const Strided& to, const Strided& from, const Extent& extent) override {
    submit([=, this] { commands_.copyStrided(to, from, extent); });
  }

  void fill(void* to, std::span<const std::byte> pattern, size_t bytes) override {
    std::array<std::byte, 8> kept{};
    std::ranges::copy(pattern, kept.begin());
    submit([=, this, size = pattern.size()] {
      commands_.fill(to, std::span(kept).first(size), bytes);
    });
  }

  void hint(Hint hint, const void* start, size_t bytes) override {
    submit([=, this] { commands_.hint(hint, start, bytes); });
  }

  std::shared_ptr<Marker> mark(bool timed) override {
    const auto lock = backlog_.lockUnlessFailed();
    return markLocked(timed);
  }

  void waitFor(const std::shared_ptr<Marker>& marker) override {
    const auto wait = [this](const std::shared_ptr<Marker>& own) { commands_.waitFor(own); };
    if (!backlog_.holdBehind(marker, wait)) submit([=] { wait(marker); });
  }

  std::unique_ptr<Gate> gate() override { return backlog_.gate(); }

  void flush() override {
    if constexpr (Commands::kNeedsFlush) {
      const auto lock = backlog_.lockUnlessFailed();
      commands_.flush();
    }
  }

  // A marker can be waited for without the lock.
  void finish() override {
    auto lock = backlog_.lockUnlessFailed();
    if (backlog_.empty() && commands_.isIdle()) return;
    const std::shared_ptr<Marker> end = markLocked(false);
    lock.unlock();
    end->wait();
    lock.lock();
    commands_.noteReached(*end);
  }

  void* exposeNative() override {
    const auto lock = backlog_.lockWhenEmpty();
    return commands_.exposeNative();
  }

  void waitUntilSubmitted() override { backlog_.lockWhenEmpty(); }

 private:
  void hold(const auto& command) {
    backlog_.hold([=, this] {
      command();
      commands_.flush();
    });
  }

  void submit(const auto& command) {
    const auto lock = backlog_.lockUnlessFailed();
    backlog_.empty() ? command() : hold(command);
  }

  std::shared_ptr<Marker> markLocked(bool timed) {
    if (backlog_.empty()) return commands_.mark(timed);
    return backlog_.holdMarker([=, this] { return commands_.mark(timed); });
  }

  Commands commands_;
  Backlog backlog_;
};

}  // namespace chip::backend
