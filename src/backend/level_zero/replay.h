// Recordings, replayed from closed command lists: one submission in place of one for each launch.
#pragma once

#include <list>

#include "backend/level_zero/kernel.h"
#include "backend/level_zero/known_memory.h"

namespace chip::backend::level_zero {

using SavedLaunches = std::vector<SavedLaunch>;

struct ZeRecording final : Recording {
  void add(Kernel& kernel, const Launch& launch) override;
  // Throws PointerRefused if the memory behind a pointer argument has been freed.
  void checkPointers();

  // Shared with replays that wait at a gate.
  const std::shared_ptr<SavedLaunches> launches = std::make_shared<SavedLaunches>();
  uint64_t removalsWhenChecked = known_memory::removals();
};

// A closed list may not be submitted again while it runs, and only to a command queue. So a stream
// has a queue and a few lists of its own, and fills them with whatever it replays. Not thread-safe.
class Replayer {
 public:
  explicit Replayer(CommandStream& stream);
  // Waits for the replays.
  ~Replayer();

  void replay(const std::shared_ptr<const SavedLaunches>& launches);

 private:
  class ClosedList;

  // Null if all are running.
  ClosedList* listFor(const std::shared_ptr<const SavedLaunches>& launches);

  CommandStream& stream_;
  Owned<ze_command_queue_handle_t, &Functions::zeCommandQueueDestroy> queue_;  // made on first use
  std::list<ClosedList> lists_;  // the least recently used first
};

}  // namespace chip::backend::level_zero
