// Gives the SPIR-V target the host's __int128, __bf16 and long double. Stock Clang rejects the
// first two, and with them <immintrin.h>, and silently halves the third.
#pragma once

#include <clang/Basic/TargetInfo.h>

namespace chip::passes {

void adoptHostTypes(clang::TargetInfo& device, const clang::TargetInfo& host);

}  // namespace chip::passes
