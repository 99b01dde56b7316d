// A transform as the program describes it, checked.
#pragma once

#include <hipfft/hipfft.h>

#include "layout.h"

namespace chip::hipfft {

inline bool isDouble(hipfftType type) {
  return type == HIPFFT_Z2Z || type == HIPFFT_D2Z || type == HIPFFT_Z2D;
}
inline bool readsReals(hipfftType type) { return type == HIPFFT_R2C || type == HIPFFT_D2Z; }
inline bool writesReals(hipfftType type) { return type == HIPFFT_C2R || type == HIPFFT_Z2D; }

// One side of the advanced data layout. As in the API, the outermost axis comes first.
template <class Int>
struct Embedding {
  const Int* sizes = nullptr;
  Int stride = 1;
  Int distance = 0;
};

struct Problem {
  // For int and long long.
  template <class Int>
  Problem(int rank, const Int* sizes, Embedding<Int> from, Embedding<Int> to, hipfftType type,
          Int batch);

  hipfftType type;
  // Out of place, then in place. They differ because the basic layout pads real rows in place.
  Layout input[2], output[2];
};

}  // namespace chip::hipfft
