// Spreads a graph's nodes over streams, called lanes, so that independent branches run side by
// side.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace chip::core {

// Wider graphs share lanes, as they share a GPU's hardware queues.
inline constexpr size_t kMostLanes = 32;

struct Placement {
  size_t lane = 0;
  std::vector<size_t> awaits;  // nodes of other lanes
  bool isAwaited = false;
};

// Takes each node's dependencies, which are earlier nodes. The first and the last are in lane 0.
std::vector<Placement> placeInLanes(std::span<const std::vector<size_t>> dependencies);

}  // namespace chip::core
