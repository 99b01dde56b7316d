// Random kernels of nested branches, loops, early exits, barriers, warp operations, waits and
// memory.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "places.h"

namespace fuzz {

inline constexpr unsigned kVariables = 3;

// A number from 0 to 7, which decides a branch or counts a loop's rounds.
struct Choice {
  enum class Source {
    Block,        // the same for all threads, as the compiler can see
    HiddenBlock,  // the same for all threads, as the compiler cannot see
    Warp,
    Lane,
  };
  Source source;
  uint32_t salt;
  uint32_t threshold;  // a condition holds below it

  bool isUniform() const { return source == Source::Block || source == Source::HiddenBlock; }
};

struct Statement {
  enum class Kind {
    Mix,
    LookUp,
    Keep,
    Spill,
    Ballot,
    Vote,
    Shuffle,
    MaskedShuffle,
    Reduce,
    Lockstep,
    Exchange,
    Count,
    Widen,
    JumpIn,
    UnsetShuffle,
    Meet,
    Lock,
    Wait,
    Call,
    If,
    Loop,
    Break,
    Continue,
    Return
  };
  Kind kind;
  unsigned target;
  unsigned source;
  Choice choice;
  std::vector<Statement> body;
  std::vector<Statement> otherwise;
};

struct Kernel {
  uint32_t seed;
  std::array<unsigned, 3> shape;
  std::vector<Statement> body;

  // With no loop, barrier or local array, it goes to a CPU driver as it is.
  bool isStraight() const { return seed % 8 == 4; }
  unsigned spacing() const { return 1 + seed % kSpilledCells; }
  unsigned threads() const { return shape[0] * shape[1] * shape[2]; }
};

Kernel generate(uint32_t seed);

// What each thread writes on hardware that runs a warp in lockstep, and then the sum of what the
// threads add under a lock.
std::vector<uint32_t> model(const Kernel& kernel, unsigned warpSize);

// The kernel's definition, for a source that includes support.h.
std::string print(const Kernel& kernel);

}  // namespace fuzz
