#include "core/graphs/lanes.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace chip::core {
namespace {

// A vector clock: for each lane, one more than its latest node that is sure to be done; or zero.
using Clock = std::array<size_t, kMostLanes>;

void merge(Clock& clock, const Clock& other) {
  std::ranges::transform(clock, other, clock.begin(), std::ranges::max);
}

}  // namespace

std::vector<Placement> placeInLanes(std::span<const std::vector<size_t>> dependencies) {
  std::vector<Placement> placements(dependencies.size());
  std::vector<Clock> after(dependencies.size());
  Clock ends{};
  size_t sharings = 0;

  // A lane is free if the node must follow all that is in it. That of a dependency saves a wait.
  const auto chooseLane = [&](size_t node) -> size_t {
    if (node + 1 == dependencies.size()) return 0;
    size_t lane = kMostLanes;
    for (const size_t dependency : dependencies[node]) {
      merge(after[node], after[dependency]);
      if (const size_t its = placements[dependency].lane; ends[its] == dependency + 1)
        lane = std::min(lane, its);
    }
    if (lane < kMostLanes) return lane;
    for (lane = 0; lane < kMostLanes; ++lane)
      if (ends[lane] == after[node][lane]) return lane;
    return sharings++ % kMostLanes;
  };

  for (size_t node = 0; node < dependencies.size(); ++node) {
    const size_t lane = placements[node].lane = chooseLane(node);
    Clock clock = ends[lane] ? after[ends[lane] - 1] : Clock{};
    for (const size_t dependency : std::views::reverse(dependencies[node])) {
      if (clock[placements[dependency].lane] > dependency) continue;
      placements[node].awaits.push_back(dependency);
      placements[dependency].isAwaited = true;
      merge(clock, after[dependency]);
    }
    ends[lane] = clock[lane] = node + 1;
    after[node] = clock;
  }
  return placements;
}

}  // namespace chip::core
