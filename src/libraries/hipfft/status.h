// A failure travels to the entry point as a thrown hipfftResult.
#pragma once

#include <hipfft/hipfft.h>

namespace chip::hipfft {

inline void require(bool condition, hipfftResult otherwise) {
  if (!condition) throw otherwise;
}

}  // namespace chip::hipfft
