// NVIDIA's driver builds or loads a kernel only once all running kernels have ended, and takes no
// work meanwhile. A running kernel may be waiting for that work. So on such a device, a build that
// no launch needs takes turns with the kernels that may wait.
#pragma once

#include <map>
#include <shared_mutex>
#include <stop_token>

#include "core/devices/per_device.h"
#include "core/streams/stream.h"

namespace chip::core {

inline bool buildsHoldUpDevice(const Device& device) {
  return device.info().target.kind == code::TargetKind::Nvidia;
}

// Thread-safe.
class BuildTurns {
 public:
  using Turn = std::shared_lock<std::shared_mutex>;

  explicit BuildTurns(Device&) {}

  // Calls `submit`, which gives the stream a kernel.
  template <class Submit>
  static void submitKernel(Stream& stream, bool mayWait, Submit submit) {
    if (!mayWait || !buildsHoldUpDevice(stream.device())) [[likely]]
      return submit();
    auto& turns = perDevice<BuildTurns>(stream.device());
    const std::lock_guard lock(turns.mutex_);
    submit();
    turns.note(stream);
  }

  // The result owns no lock if such a kernel is under way.
  static Turn tryToTake(const Device& device);
  // Refuses if it is stopped while it waits.
  static Turn take(const Device& device, const std::stop_token& stop);

 private:
  void note(Stream& stream);
  // The caller holds the lock.
  bool allHaveEnded() const;

  std::shared_mutex mutex_;
  std::map<std::weak_ptr<Stream>, Ticket, std::owner_less<>> lastKernels_;
};

}  // namespace chip::core
