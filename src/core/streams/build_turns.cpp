#include "core/streams/build_turns.h"

#include <algorithm>
#include <thread>

namespace chip::core {

void BuildTurns::note(Stream& stream) {
  if (lastKernels_.insert_or_assign(stream.weak_from_this(), stream.lastTicket()).second)
    std::erase_if(lastKernels_, [](const auto& entry) { return entry.first.expired(); });
}

bool BuildTurns::allHaveEnded() const {
  return std::ranges::all_of(lastKernels_, [](const auto& entry) {
    const std::shared_ptr<Stream> stream = entry.first.lock();
    return !stream || stream->poll(entry.second);
  });
}

BuildTurns::Turn BuildTurns::tryToTake(const Device& device) {
  auto& turns = perDevice<BuildTurns>(device);
  Turn turn(turns.mutex_);
  return turns.allHaveEnded() ? std::move(turn) : Turn();
}

BuildTurns::Turn BuildTurns::take(const Device& device, const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause(10);
  while (true) {
    if (Turn turn = tryToTake(device)) return turn;
    require(!stop.stop_requested(), hipErrorDeinitialized);
    std::this_thread::sleep_for(kPause);
  }
}

}  // namespace chip::core
