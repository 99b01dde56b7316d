// What a tuned variant of a kernel assumes of its launches. One launch is described in the same
// terms, so checking the assumptions is a comparison.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace chip::code {

// What is known of one integer or pointer.
struct Fact {
  enum Trait : uint32_t {
    Exact = 1,         // it equals `value`; of pointers, only null is
    MultipleOf16 = 2,  // so a pointer is aligned for the widest loads
    Below2To31 = 4,    // as an unsigned number
    NonNull = 8,
    // No other pointer argument is into the same allocation, unless the kernel writes through
    // neither.
    Unaliased = 16,
  };

  uint32_t traits = 0;
  uint64_t value = 0;

  bool has(Trait trait) const { return traits & trait; }
  bool covers(const Fact& other) const {
    return (traits & ~other.traits) == 0 && (!has(Exact) || value == other.value);
  }
  void widenTo(const Fact& other);
  bool operator==(const Fact&) const = default;
};

// A pointer argument is a texture object, whose description starts with these words.
struct TextureFact {
  using Words = std::array<uint32_t, 20>;
  uint32_t pointer = 0;  // an index into followedPointers
  Words words{};
  bool operator==(const TextureFact&) const = default;
};

struct LaunchFacts {
  // Launches with this many threads along an axis, or this many blocks, are never tuned.
  static constexpr uint64_t kThreadLimit = uint64_t{1} << 31;
  static constexpr uint32_t kBlockLimit = 1 << 30;

  std::array<uint32_t, 3> block{};  // always exact; zeros stand for no facts at all
  std::array<Fact, 3> grid;
  std::vector<Fact> integers;  // as in KernelDescription::integers
  std::vector<Fact> pointers;  // as in KernelDescription::followedPointers
  std::vector<TextureFact> textures;
  // The most threads that one work-item may run and still fill the device. Zero keeps the launch's
  // own blocks. It is advice, and no assumption.
  uint32_t mostThreadsPerItem = 0;

  explicit operator bool() const { return block[0] != 0; }
  // Whether every launch that `other` describes satisfies these. Both are of one kernel.
  bool covers(const LaunchFacts& other) const;
  // Keeps what also holds of `other`, which has the same block.
  void widenTo(const LaunchFacts& other);
  bool operator==(const LaunchFacts&) const = default;
};

// What the kernel cache keeps of one tuning, for later runs.
struct TuningRecord {
  enum class Verdict { Open, Faster, NoFaster };
  LaunchFacts facts;
  Verdict verdict = Verdict::Open;
  uint32_t untimedRuns = 0;  // that have used the variant while the verdict was open
};

// How chip-jit has regrouped a tuned kernel's threads along x: each work-item runs `threadsPerItem`
// neighbours, and a work-group is `width` work-items wide.
struct Coarsening {
  uint32_t threadsPerItem = 1;
  uint32_t width = 0;  // zero if blocks are as launched

  explicit operator bool() const { return width != 0; }
};

}  // namespace chip::code
