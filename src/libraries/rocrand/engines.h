// The sequences of rocRAND's generators, in its default ordering.
#pragma once

#include <memory>

#include "libraries/rocrand/memory.h"
#include "libraries/rocrand/requests.h"

namespace chip::rand {

struct Settings {
  unsigned long long seed = 0, offset = 0;
  unsigned dimensions = 1;
};

class Sequence {
 public:
  virtual ~Sequence() = default;

  virtual bool takesOffset() const { return true; }
  // Such a sequence has dimensions, and no seed.
  virtual bool isQuasiRandom() const { return false; }
  virtual bool hasLongWords() const { return false; }

  virtual void restart(Place place, const Settings& settings) = 0;
  // The count is a multiple of the dimensions, and not zero. LongIntegers need long words.
  virtual void generate(Place place, const Distribution& wanted, void* values, size_t count) = 0;
};

// Throws kNotSupported.
std::unique_ptr<Sequence> makeSequence(rocrand_rng_type type);

std::unique_ptr<Sequence> makeMtgp32();
std::unique_ptr<Sequence> makeMt19937();
std::unique_ptr<Sequence> makeSobol(bool hasLongWords, bool isScrambled);

}  // namespace chip::rand
