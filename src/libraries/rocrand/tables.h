// Upstream's large tables, which are files that an installation may lack. Each is read when it is
// first asked for, and then kept. All throw kNotSupported if it is missing.
#pragma once

#include <span>

namespace chip::rand {

inline constexpr unsigned kSobolDimensions = 20000;

// A word for each of its bits, in each dimension. The Word is unsigned, or unsigned long long.
template <class Word>
std::span<const Word> directionVectors(bool areScrambled);

// The polynomials that jump MT19937 ahead by 1 to 255 subsequences, and then by 256 times as many.
std::span<const unsigned> mt19937Jumps();

}  // namespace chip::rand
