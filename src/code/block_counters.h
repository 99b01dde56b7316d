// Host memory from which the work-groups of a CPU draw their numbers, in place of the driver's.
// The launches that share it must run one after another.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace chip::code {

struct BlockCounters {
  static constexpr uint32_t kMostShares = 256;

  // A core's part of each grid.
  struct alignas(64) Share {
    uint64_t taken = 0;  // zero between launches
  };

  explicit BlockCounters(uint32_t cores) : shareCount(std::min(cores, kMostShares)) {}

  uint64_t finished = 0;  // draws, or whole shares; zero between launches
  uint64_t shareCount;
  uint64_t newOwners = 0;
  // For each share, an address on the stack of the thread that starts with it.
  alignas(64) std::array<uint64_t, kMostShares> owners{};
  std::array<Share, kMostShares> shares{};
};

}  // namespace chip::code
