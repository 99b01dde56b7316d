#include "backend/level_zero/queue.h"

#include "backend/host_gated_queue.h"
#include "backend/level_zero/replay.h"
#include "backend/level_zero/transfers.h"

namespace chip::backend::level_zero {
namespace {

class Commands {
 public:
  static constexpr bool kNeedsFlush = false;

  Commands(const DeviceContext& context, EventPool& events, ListPool& lists,
           const Placement& placement)
      : stream_(context, events, lists, placement) {}

  void launch(Kernel& kernel, const Launch& launch) {
    fitting(kernel, launch).append(stream_, launch);
  }

  Backlog::Command save(Kernel& kernel, const Launch& launch) {
    return [this, saved = std::make_shared<SavedLaunch>(fitting(kernel, launch), launch)] {
      saved->appendTo(stream_);
    };
  }

  void replay(Recording& recording) { replayer_.replay(launchesOf(recording)); }

  Backlog::Command save(Recording& recording) {
    return [this, launches = launchesOf(recording)] { replayer_.replay(launches); };
  }

  void copy(void* to, const void* from, size_t bytes) { appendCopy(stream_, to, from, bytes); }

  void copyStrided(const Strided& to, const Strided& from, const Extent& extent) {
    appendStridedCopy(stream_, to, from, extent);
  }

  void fill(void* to, std::span<const std::byte> pattern, size_t bytes) {
    appendFill(stream_, to, pattern, bytes);
  }

  void hint(Hint hint, const void* start, size_t bytes) { appendHint(stream_, hint, start, bytes); }

  std::shared_ptr<Marker> mark(bool timed) { return stream_.mark(timed); }

  void waitFor(const std::shared_ptr<Marker>& marker) {
    stream_.waitFor(std::static_pointer_cast<Event>(marker));
  }

  static void flush() {}
  bool isIdle() const { return stream_.isIdle(); }
  void noteReached(const Marker& marker) { stream_.noteReached(marker); }
  void* exposeNative() { return stream_.exposeNative(); }

 private:
  static ZeKernel& fitting(Kernel& kernel, const Launch& launch) {
    auto& ours = static_cast<ZeKernel&>(kernel);
    ours.checkBlock(launch);
    return ours;
  }

  static const std::shared_ptr<SavedLaunches>& launchesOf(Recording& recording) {
    auto& ours = static_cast<ZeRecording&>(recording);
    ours.checkPointers();
    return ours.launches;
  }

  CommandStream stream_;
  Replayer replayer_{stream_};
};

}  // namespace

std::unique_ptr<Queue> makeQueue(const DeviceContext& context, EventPool& events, ListPool& lists,
                                 const Placement& placement) {
  return std::make_unique<HostGatedQueue<Commands>>(context, events, lists, placement);
}

}  // namespace chip::backend::level_zero
