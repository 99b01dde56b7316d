// Sobol's sequences. A value takes just one word, as anything else would spoil their evenness.
#include <rocrand/rocrand_sobol32.h>
#include <rocrand/rocrand_sobol64.h>

#include "libraries/rocrand/launch.h"
#include "libraries/rocrand/tables.h"

namespace chip::rand {
namespace {

template <std::integral T, class Word>
__host__ __device__ T valueOf(Uniform<T>, Word word) {
  return word >> 8 * (sizeof word - sizeof(T));
}

__host__ __device__ half valueOf(Uniform<half>, auto word) {
  return upstream::uniform_distribution_half(valueOf(Uniform<unsigned short>(), word));
}

__host__ __device__ float valueOf(Uniform<float>, auto word) {
  return upstream::uniform_distribution(word);
}

__host__ __device__ double valueOf(Uniform<double>, auto word) {
  return upstream::uniform_distribution_double(word);
}

template <class T>
__host__ __device__ T valueOf(Normal<T> wanted, auto word) {
  if constexpr (std::is_same_v<T, double>)
    return shaped(wanted, upstream::normal_distribution_double(word));
  else
    return shaped(wanted, upstream::normal_distribution(word));
}

__host__ __device__ unsigned valueOf(const Discrete& wanted, auto word) {
  return upstream::discrete_cdf(word, wanted.table);
}

__host__ __device__ unsigned valueOf(RoundedNormal wanted, auto word) {
  return shaped(wanted, upstream::normal_distribution_double(word));
}

// The output has each dimension's points together. A thread takes every `stride`th of one's.
template <class Word, class Wanted>
struct Fill {
  // This form of upstream's engine points to its vectors, where the other copies them.
  using Engine = std::conditional_t<sizeof(Word) == 4, rocrand_device::sobol32_engine<true>,
                                    rocrand_device::sobol64_engine<true>>;

  __host__ __device__ void operator()(size_t index) const {
    const size_t dimension = index >> strideBits, stride = size_t{1} << strideBits;
    const size_t first = index & (stride - 1);
    // rocRAND 6.4's host API takes these words, and not its table of scramble constants.
    const Word scramble = isScrambled ? vectors[dimension] : 0;
    Engine engine(vectors + dimension * 8 * sizeof(Word), position + first);
    for (size_t point = first; point < points; point += stride) {
      values[dimension * points + point] = valueOf(wanted, Word(engine.current() ^ scramble));
      engine.discard_stride(stride);
    }
  }

  Wanted wanted;
  Wanted::Value* values;
  const Word* vectors;
  size_t points;
  Word position;
  unsigned strideBits;
  bool isScrambled;
};

template <class Word>
class Sobol : public Sequence {
 public:
  explicit Sobol(bool isScrambled)
      : isScrambled_(isScrambled), vectors_(directionVectors<Word>(isScrambled)) {}

  bool isQuasiRandom() const override { return true; }
  bool hasLongWords() const override { return sizeof(Word) == 8; }

  void restart(Place place, const Settings& settings) override {
    if (place.isOnDevice && !onDevice_) onDevice_ = copyOf(place, vectors_);
    position_ = settings.offset;
    dimensions_ = settings.dimensions;
  }

  void generate(Place place, const Distribution& distribution, void* values,
                size_t count) override {
    // Starting an engine costs as much as many points, so a GPU gets only the threads that fill it.
    constexpr size_t kPointsPerThread = 32, kEnoughThreads = 1 << 17;
    const size_t points = count / dimensions_;
    const size_t threads =
        std::min(points / kPointsPerThread, kEnoughThreads / dimensions_ + kBlockSize);
    const unsigned strideBits = std::max<unsigned>(1, std::bit_width(threads));
    const Word* vectors = onDevice_ ? static_cast<Word*>(onDevice_.get()) : vectors_.data();
    const auto fill = [&]<class Wanted>(const Wanted& wanted) {
      if constexpr (sizeof(Word) == 8 || !std::is_same_v<Wanted, LongIntegers>) {
        forEachIndex(place, size_t{dimensions_} << strideBits,
                     Fill<Word, Wanted>{wanted, static_cast<Wanted::Value*>(values), vectors,
                                        points, position_, strideBits, isScrambled_});
      }
    };
    std::visit(fill, distribution);
    position_ += points;
  }

 private:
  const bool isScrambled_;
  const std::span<const Word> vectors_;
  Memory onDevice_;
  unsigned dimensions_ = 1;
  Word position_ = 0;
};

}  // namespace

std::unique_ptr<Sequence> makeSobol(bool hasLongWords, bool isScrambled) {
  if (hasLongWords) return std::make_unique<Sobol<unsigned long long>>(isScrambled);
  return std::make_unique<Sobol<unsigned>>(isScrambled);
}

}  // namespace chip::rand
