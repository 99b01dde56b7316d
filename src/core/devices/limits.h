// Limits and alignments that are the same on every device.
#pragma once

#include <cstddef>
#include <cstdint>

namespace chip::core {

inline constexpr int kWarpSize = 32;
inline constexpr uint32_t kMaxBlockThreads = 1024;
inline constexpr size_t kBlockAlignment = 256;  // of every allocation

// The limits on each side of an array, in elements. Sampling is arithmetic, so only the precision
// of a float coordinate sets them.
inline constexpr int kMaxArray1D = 1 << 17;
inline constexpr int kMaxArray2D = 1 << 16;
inline constexpr int kMaxArray3D = 1 << 14;
inline constexpr int kMaxArrayLayers = 1 << 11;
inline constexpr int kMaxLinearTexture = 1 << 30;
inline constexpr size_t kTexturePitchAlignment = 32;

}  // namespace chip::core
