// Keeps the norms behind reflectors and rotations out of the subnormal range, where they would have
// too few digits for the result to be orthogonal. A matrix of low rank gets there by rounding
// alone.
#pragma once

#include <limits>

namespace chip::blas {

// The power of two by which to multiply numbers of this size first.
template <class R>
constexpr R liftFor(R size) {
  constexpr R kEpsilon = std::numeric_limits<R>::epsilon();
  return size < std::numeric_limits<R>::min() / kEpsilon ? 1 / (kEpsilon * kEpsilon) : 1;
}

}  // namespace chip::blas
