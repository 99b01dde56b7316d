// The sequences of rocRAND's generators, in its default ordering.
#pragma once

#include <memory>

#include "libraries/rocrand/requests.h"

namespace chip::rand {

// Where a generator's work runs. On the host it is done before the call returns.
struct Place {
  bool isOnDevice;
  hipStream_t stream = nullptr;
};

class Sequence {
 public:
  virtual ~Sequence() = default;
  virtual void restart(Place place, unsigned long long seed, unsigned long long offset) = 0;
  // The count is not zero.
  virtual void generate(Place place, const Distribution& wanted, void* values, size_t count) = 0;
};

// Throws kNotSupported.
std::unique_ptr<Sequence> makeSequence(rocrand_rng_type type);

}  // namespace chip::rand
