#include <algorithm>

#include "libraries/rocrand/launch.h"

namespace chip::rand {
namespace {

// A fixed number of engines, each on a subsequence of its own, take turns to draw.
template <class Engine>
class Interleaved : public TypedSequence<Interleaved<Engine>, Engine> {
 public:
  static constexpr unsigned kEngines = 512 * 256;

  void restart(Place place, const Settings& settings) override {
    if (!memory_) memory_ = allocate(kEngines * sizeof(Engine), place.isOnDevice);
    forEachIndex(place, kEngines, Start{engines(), settings.seed, settings.offset});
    turn_ = settings.offset % kEngines;
  }

  template <class Out>
  void fill(Place place, Out output) {
    forEachIndex(place, std::min<size_t>(output.draws(), kEngines),
                 Fill<Out>{output, engines(), turn_});
    turn_ = (turn_ + output.draws()) % kEngines;
  }

 private:
  struct Start {
    __host__ __device__ void operator()(size_t index) const {
      engines[index] = Engine(seed, index, offset / kEngines + (index < offset % kEngines));
    }
    Engine* engines;
    unsigned long long seed, offset;
  };

  template <class Out>
  struct Fill {
    __host__ __device__ void operator()(size_t first) const {
      Engine& stored = engines[(turn + first) % kEngines];
      Engine engine = stored;
      for (size_t index = first; index < output.draws(); index += kEngines) {
        unsigned words[Out::kWords];
        for (unsigned& word : words) word = engine();
        output.fill(index, words);
      }
      stored = engine;
    }
    Out output;
    Engine* engines;
    unsigned turn;
  };

  Engine* engines() const { return static_cast<Engine*>(memory_.get()); }

  Memory memory_;
  unsigned turn_ = 0;  // the engine that draws next
};

// One sequence, of which any four words can be computed from their position.
class Philox : public TypedSequence<Philox, rocrand_state_philox4x32_10> {
 public:
  void restart(Place, const Settings& settings) override {
    seed_ = settings.seed;
    position_ = settings.offset;
  }

  template <class Out>
  void fill(Place place, Out output) {
    const size_t words = output.draws() * Out::kWords;
    forEachIndexInTurns(place, (words + 3) / 4, Fill<Out>{output, seed_, position_});
    position_ += words;
  }

 private:
  template <class Out>
  struct Fill {
    __host__ __device__ void operator()(size_t index) const {
      using Engine = rocrand_state_philox4x32_10;
      const unsigned long long start = position + 4 * index;
      // Shown that the words are of one block, the compiler leaves out the next block's rounds.
      const uint4 four = position % 4 == 0 ? Engine(seed, 0, start & ~3ull).next4()
                                           : Engine(seed, 0, start).next4();
      const unsigned words[] = {four.x, four.y, four.z, four.w};
      constexpr unsigned kDraws = 4 / Out::kWords;
      output.template fill<kDraws>(index * kDraws, words);
    }
    Out output;
    unsigned long long seed, position;
  };

  unsigned long long seed_ = 0, position_ = 0;
};

}  // namespace

std::unique_ptr<Sequence> makeSequence(rocrand_rng_type type) {
  switch (type) {
    case ROCRAND_RNG_PSEUDO_DEFAULT:
    case ROCRAND_RNG_PSEUDO_XORWOW:
      return std::make_unique<Interleaved<rocrand_state_xorwow>>();
    case ROCRAND_RNG_PSEUDO_MRG31K3P:
      return std::make_unique<Interleaved<rocrand_state_mrg31k3p>>();
    case ROCRAND_RNG_PSEUDO_MRG32K3A:
      return std::make_unique<Interleaved<rocrand_state_mrg32k3a>>();
    case ROCRAND_RNG_PSEUDO_PHILOX4_32_10:
      return std::make_unique<Philox>();
    case ROCRAND_RNG_PSEUDO_MTGP32:
      return makeMtgp32();
    case ROCRAND_RNG_PSEUDO_MT19937:
      return makeMt19937();
    case ROCRAND_RNG_QUASI_DEFAULT:
    case ROCRAND_RNG_QUASI_SOBOL32:
    case ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32:
      return makeSobol(/*hasLongWords=*/false, type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32);
    case ROCRAND_RNG_QUASI_SOBOL64:
    case ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return makeSobol(/*hasLongWords=*/true, type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64);
    default:
      throw kNotSupported;
  }
}

}  // namespace chip::rand
