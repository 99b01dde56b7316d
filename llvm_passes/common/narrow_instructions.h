// Operations on bfloat16 and on 8-bit floats that some GPUs have instructions for.
// include/hip/narrow/format.h declares them. The last operand of each is its result, as computed in
// software, which chip-choose-narrow-instructions either takes or drops.
#pragma once

#include "common/built_ins.h"

namespace chip::passes {

// a * b + c, of pairs in words.
inline constexpr StringLiteral kFmaBfloat16 = "__chip_fma_bfloat16_v1";
// From a format and two floats to two bytes, saturating.
inline constexpr StringLiteral kRoundToFp8 = "__chip_round_to_fp8_v1";
// From a format and a byte to a float.
inline constexpr StringLiteral kWidenFp8 = "__chip_widen_fp8_v1";

inline constexpr StringLiteral kNarrowInstructions[] = {kFmaBfloat16, kRoundToFp8, kWidenFp8};

// As __hip_fp8_interpretation_t.
enum class Fp8Format : unsigned { E4M3, E5M2, E4M3Fnuz, E5M2Fnuz };

inline bool isNarrowInstruction(const Value* value) {
  return is_contained(kNarrowInstructions, calleeNameOf(value));
}

// Nothing unless it is a constant.
inline std::optional<Fp8Format> fp8FormatOf(const CallInst& call) {
  const auto* format = dyn_cast<ConstantInt>(call.getArgOperand(0));
  if (!format || format->getZExtValue() > static_cast<unsigned>(Fp8Format::E5M2Fnuz))
    return std::nullopt;
  return static_cast<Fp8Format>(format->getZExtValue());
}

}  // namespace chip::passes
