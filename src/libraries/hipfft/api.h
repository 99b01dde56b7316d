// What the generated functions, which are all unsupported, need.
#pragma once

#include <hipfft/hipfftXt.h>

// This one relies on the other.
#include <hipfft/hipfftMp.h>

namespace chip::hipfft {

using Status = hipfftResult;
enum class Failure { notSupported };
constexpr Status statusOf(Failure) { return HIPFFT_NOT_SUPPORTED; }

}  // namespace chip::hipfft
