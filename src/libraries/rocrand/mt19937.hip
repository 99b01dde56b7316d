// MT19937: many engines, 2^1000 steps apart, whose states are given out in rocRAND's order.
#include <rocrand/rocrand_mt19937_precomputed.h>

#include <algorithm>
#include <vector>

#include "libraries/rocrand/launch.h"
#include "libraries/rocrand/tables.h"

namespace chip::rand {
namespace {

constexpr unsigned kWords = 624, kMiddle = 397, kDegree = 19937;
constexpr unsigned kEngines = 8192, kRadix = mt19937_jumps_radix;
using State = std::array<unsigned, kWords>;

// The word that follows a state, from its first two words and its middle one.
constexpr unsigned nextWord(unsigned first, unsigned second, unsigned middle) {
  const unsigned joined = (first & 0x80000000) | (second & 0x7fffffff);
  return middle ^ (joined >> 1) ^ (joined & 1 ? 0x9908b0df : 0);
}

constexpr unsigned tempered(unsigned word) {
  word ^= word >> 11;
  word ^= (word << 7) & 0x9d2c5680;
  word ^= (word << 15) & 0xefc60000;
  return word ^ (word >> 18);
}

State seeded(unsigned seed) {
  State state{seed};
  for (unsigned i = 1; i < kWords; ++i)
    state[i] = 1812433253 * (state[i - 1] ^ (state[i - 1] >> 30)) + i;
  return state;
}

// A jump gives the sum of the states after k steps, for each term x^k of its polynomial. Those are
// windows on one run of words, whose sums are tabled for every four terms in a row.
constexpr unsigned kTerms = 4, kGroups = 32 * kWords / kTerms, kRun = 32 * kWords + kWords;

std::vector<unsigned> tabledSums(const State& state) {
  std::vector<unsigned> run(state.begin(), state.end()), sums(size_t{kRun} << kTerms);
  for (unsigned i = 0; run.size() < kRun + kTerms; ++i)
    run.push_back(nextWord(run[i], run[i + 1], run[i + kMiddle]));
  for (size_t terms = 1; terms < 1 << kTerms; ++terms) {
    const unsigned* rest = &sums[(terms & (terms - 1)) * kRun];
    std::transform(rest, rest + kRun, &run[std::countr_zero(terms)], &sums[terms * kRun],
                   std::bit_xor());
  }
  return sums;
}

// Words of the state after a jump, from the one that `sums` starts at.
template <unsigned kCount>
__host__ __device__ std::array<unsigned, kCount> jumped(const unsigned* sums,
                                                        const unsigned* polynomial) {
  std::array<unsigned, kCount> words{};
  for (unsigned power = 0; power < kGroups * kTerms; power += kTerms) {
    const size_t terms = polynomial[power / 32] >> power % 32 & ((1 << kTerms) - 1);
    const unsigned* window = sums + terms * kRun + power;
    for (unsigned i = 0; i < kCount; ++i) words[i] ^= window[i];
  }
  return words;
}

// For each digit, in the first or the second place of an engine's number.
std::vector<State> polynomialsOf(unsigned place) {
  std::vector<State> polynomials(kRadix, State{1});
  for (size_t digit = 1; digit < kRadix; ++digit) {
    const size_t row = size_t{place} * (kRadix - 1) + digit - 1;
    std::copy_n(&mt19937Jumps()[row * kWords], kWords, polynomials[digit].begin());
    polynomials[digit].back() &= (1 << kDegree % 32) - 1;
  }
  return polynomials;
}

// In memory, each word of all the states lies together.
constexpr size_t at(unsigned engine, unsigned word) { return size_t{word} * kEngines + engine; }

constexpr unsigned kJumpingThreads = kWords / 3;

__global__ __launch_bounds__(kJumpingThreads) void jumpEngines(const unsigned* sums,
                                                               const State* polynomials,
                                                               unsigned* states) {
  const unsigned word = blockIdx.x * kJumpingThreads + threadIdx.x;
  states[at(blockIdx.y, word)] = jumped<1>(sums + word, polynomials[blockIdx.y].data())[0];
}

// A new word needs old ones, and the new one that is this far back. So each such chain is twisted
// by itself. `old` gives the words of the engine's last state.
constexpr unsigned kChains = kWords - kMiddle;

template <class Old, class Fresh>
__host__ __device__ void twistChain(unsigned first, Old old, Fresh fresh) {
  unsigned word = old(first + kMiddle);
  for (const unsigned i : {first, first + kChains})
    fresh(i) = word = nextWord(old(i), old(i + 1), word);
  if (const unsigned i = first + 2 * kChains; i < kWords) {
    const unsigned second = i + 1 < kWords ? old(i + 1) : nextWord(old(0), old(1), old(kMiddle));
    fresh(i) = nextWord(old(i), second, word);
  }
}

void twistOnHost(unsigned* states) {
  for (unsigned engine = 0; engine < kEngines; ++engine) {
    State old;
    for (unsigned i = 0; i < kWords; ++i) old[i] = states[at(engine, i)];
    for (unsigned chain = 0; chain < kChains; ++chain) {
      twistChain(
          chain, [&](unsigned i) { return old[i]; },
          [&](unsigned i) -> unsigned& { return states[at(engine, i)]; });
    }
  }
}

// rocRAND spreads a state over eight lanes, and gives out a slot of every engine's lanes at a time.
constexpr unsigned kLanes = 8, kSlots = kWords / kLanes, kAllLanes = kEngines * kLanes;

// Slot 0 holds single words. The others come in sevens, and each seven covers a run of 56 words.
constexpr unsigned wordIn(unsigned slot, unsigned lane) {
  constexpr unsigned kSingles[] = {0, 113, 170, 283, 340, 397, 510, 567};
  constexpr unsigned kRuns[] = {1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568};
  return slot == 0 ? kSingles[lane] : kRuns[(slot - 1) / 7] + 7 * lane + (slot - 1) % 7;
}

// How many draws the engines give between two twists.
template <class Out>
constexpr unsigned kDrawsPerRound = kSlots / Out::kWords * kAllLanes;

template <class Out>
struct Fill {
  __host__ __device__ void operator()(size_t index) const {
    const unsigned draw = firstInStates + index, lane = draw % kAllLanes;
    give(index, draw / kAllLanes,
         [&](unsigned slot) { return states[at(lane / kLanes, wordIn(slot, lane % kLanes))]; });
  }

  // For a lane's draw with the number `turn` in this round.
  __host__ __device__ void give(size_t index, unsigned turn, auto wordOfSlot) const {
    unsigned words[Out::kWords];
    for (unsigned i = 0; i < Out::kWords; ++i)
      words[i] = tempered(wordOfSlot(turn * Out::kWords + i));
    output.fill(firstInOutput + index, words, /*endsBackwards=*/true);
  }

  Out output;
  unsigned* states;
  size_t firstInOutput;
  unsigned firstInStates;
};

constexpr unsigned kTwistedTogether = 4;

// Gives out `count` draws from the start of a round. The states stay in shared memory meanwhile.
template <class Out>
__global__ __launch_bounds__(kBlockSize) void twistAndFill(Fill<Out> fill, size_t count) {
  __shared__ unsigned even[kWords * kTwistedTogether], odd[kWords * kTwistedTogether];
  __shared__ unsigned short placeOf[kSlots][kLanes];
  constexpr unsigned kStep = kBlockSize / kTwistedTogether, kOwnLanes = kTwistedTogether * kLanes;
  const unsigned first = threadIdx.x / kTwistedTogether, lane = threadIdx.x % kOwnLanes;
  const unsigned engine = blockIdx.x * kTwistedTogether + threadIdx.x % kTwistedTogether;
  // The engines' words alternate. In this form a CPU's vectoriser sees that neighbours' are
  // adjacent.
  const auto cell = [&](unsigned word) { return (word - first) * kTwistedTogether + threadIdx.x; };
  const auto forOwnWords = [&](unsigned count, auto visit) {
#pragma unroll
    for (unsigned skipped = 0; skipped < count; skipped += kStep)
      if (skipped + first < count) visit(skipped + first);
  };
  forOwnWords(kWords, [&](unsigned i) { even[cell(i)] = fill.states[at(engine, i)]; });
  for (unsigned i = threadIdx.x; i < kWords; i += kBlockSize)
    placeOf[i / kLanes][i % kLanes] = wordIn(i / kLanes, i % kLanes);
  __syncthreads();

  size_t done = 0;
  // Returns whether another round must follow.
  const auto round = [&](const unsigned* old, unsigned* fresh) {
    forOwnWords(kChains, [&](unsigned chain) {
      twistChain(
          chain, [&](unsigned i) { return old[cell(i)]; },
          [&](unsigned i) -> unsigned& { return fresh[cell(i)]; });
    });
    __syncthreads();
    for (unsigned turn = threadIdx.x / kOwnLanes; turn < kSlots / Out::kWords;
         turn += kBlockSize / kOwnLanes) {
      const size_t index = done + (turn * kAllLanes + blockIdx.x * kOwnLanes + lane);
      const auto wordOfSlot = [&](unsigned slot) {
        return fresh[placeOf[slot][lane % kLanes] * kTwistedTogether + lane / kLanes];
      };
      if (index < count) fill.give(index, turn, wordOfSlot);
    }
    if ((done += kDrawsPerRound<Out>) < count) return true;
    forOwnWords(kWords, [&](unsigned i) { fill.states[at(engine, i)] = fresh[cell(i)]; });
    return false;
  };
  while (round(even, odd) && round(odd, even)) {
  }
}

class Mt19937 : public TypedSequence<Mt19937, State> {
 public:
  bool takesOffset() const override { return false; }

  void restart(Place place, const Settings& settings) override {
    if (!memory_) memory_ = allocate(kEngines * sizeof(State), place.isOnDevice);
    const std::vector<unsigned> fromSeed =
        tabledSums(seeded(settings.seed ^ (settings.seed >> 32)));
    const size_t sumsBytes = std::span(fromSeed).size_bytes();
    if (place.isOnDevice && !sumsOnDevice_) {
      polynomialsOnDevice_ = copyOf(place, std::span(shortJumps_));
      sumsOnDevice_ = allocate(sumsBytes, true);
    }
    for (unsigned first = 0; first < kEngines; first += kRadix) {
      const std::vector<unsigned> sums =
          tabledSums(jumped<kWords>(fromSeed.data(), longJumps_[first / kRadix].data()));
      if (place.isOnDevice) {
        copyTo(place, sumsOnDevice_.get(), sums.data(), sumsBytes);
        launch(place, jumpEngines, dim3(kWords / kJumpingThreads, kRadix), kJumpingThreads,
               static_cast<unsigned*>(sumsOnDevice_.get()),
               static_cast<State*>(polynomialsOnDevice_.get()), states() + first);
        continue;
      }
      for (unsigned digit = 0; digit < kRadix; ++digit) {
        const State state = jumped<kWords>(sums.data(), shortJumps_[digit].data());
        for (unsigned word = 0; word < kWords; ++word)
          states()[at(first + digit, word)] = state[word];
      }
    }
    drawn_ = 0;
  }

  template <class Out>
  void fill(Place place, Out output) {
    constexpr unsigned kDraws = kDrawsPerRound<Out>;
    // Draws of another width start at the first slots that no lane has used.
    if (wordsPerDraw_ != Out::kWords) {
      const unsigned usedSlots = (drawn_ + kAllLanes - 1) / kAllLanes * wordsPerDraw_;
      drawn_ = (usedSlots + Out::kWords - 1) / Out::kWords * kAllLanes;
      if (drawn_ >= kDraws) drawn_ = 0;
      wordsPerDraw_ = Out::kWords;
    }
    for (size_t done = 0; done < output.draws();) {
      const Fill<Out> part{output, states(), done, drawn_};
      size_t count = output.draws() - done;
      if (drawn_ == 0 && place.isOnDevice) {
        launch(place, twistAndFill<Out>, kEngines / kTwistedTogether, kBlockSize, part, count);
      } else {
        if (drawn_ == 0) twistOnHost(states());
        count = std::min<size_t>(count, kDraws - drawn_);
        forEachIndex(place, count, part);
      }
      done += count;
      drawn_ = (drawn_ + count) % kDraws;
    }
  }

 private:
  unsigned* states() const { return static_cast<unsigned*>(memory_.get()); }

  const std::vector<State> shortJumps_ = polynomialsOf(0), longJumps_ = polynomialsOf(1);
  Memory memory_, sumsOnDevice_, polynomialsOnDevice_;
  unsigned drawn_ = 0, wordsPerDraw_ = 1;  // since the last twist
};

}  // namespace

std::unique_ptr<Sequence> makeMt19937() { return std::make_unique<Mt19937>(); }

}  // namespace chip::rand
