; RUN: %opt -passes='chip-pair-roundings,function(dce)' | %check

; CHECK: @llvm.nvvm.ff2bf16x2.rn(float %high, float %low)
; CHECK-NOT: lshr
; CHECK: ret i32
define i32 @pair(float %low, float %high) {
  %first = call <2 x bfloat> @llvm.nvvm.ff2bf16x2.rn(float %low, float 0.0)
  %firstBits = bitcast <2 x bfloat> %first to i32
  %lowHalf = lshr exact i32 %firstBits, 16
  %second = call <2 x bfloat> @llvm.nvvm.ff2bf16x2.rn(float %high, float 0.0)
  %highHalf = bitcast <2 x bfloat> %second to i32
  %both = or i32 %highHalf, %lowHalf
  ret i32 %both
}

declare <2 x bfloat> @llvm.nvvm.ff2bf16x2.rn(float, float)
