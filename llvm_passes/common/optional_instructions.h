// Operations that some GPUs have instructions for. The last operand of each is its result, as
// computed in software, which chip-choose-optional-instructions either takes or drops.
#pragma once

#include "common/built_ins.h"

namespace chip::passes {

// include/hip/narrow/format.h declares these three. This is a * b + c, of pairs in words.
inline constexpr StringLiteral kFmaBfloat16 = "__chip_fma_bfloat16_v1";
// From a format and two floats to two bytes, saturating.
inline constexpr StringLiteral kRoundToFp8 = "__chip_round_to_fp8_v1";
// From a format and a byte to a float.
inline constexpr StringLiteral kWidenFp8 = "__chip_widen_fp8_v1";

// The rest of the name is an instruction of every NVIDIA GPU, with underscores for its dots.
// bitcode/math_rounded.hip declares these.
inline constexpr StringLiteral kPtxPrefix = "__chip_ptx_v1_";

// As __hip_fp8_interpretation_t.
enum class Fp8Format : unsigned { E4M3, E5M2, E4M3Fnuz, E5M2Fnuz };

inline bool isOptionalInstruction(StringRef name) {
  return is_contained({kFmaBfloat16, kRoundToFp8, kWidenFp8}, name) || name.starts_with(kPtxPrefix);
}
inline bool isOptionalInstruction(const Value* call) {
  return isOptionalInstruction(calleeNameOf(call));
}

// Nothing unless it is a constant.
inline std::optional<Fp8Format> fp8FormatOf(const CallInst& call) {
  const auto* format = dyn_cast<ConstantInt>(call.getArgOperand(0));
  if (!format || format->getZExtValue() > static_cast<unsigned>(Fp8Format::E5M2Fnuz))
    return std::nullopt;
  return static_cast<Fp8Format>(format->getZExtValue());
}

}  // namespace chip::passes
