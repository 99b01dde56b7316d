; RUN: %opt -passes='chip-expand-bfloat16-rounding,function(instsimplify)' | %check
; RUN: %opt -passes=chip-lower-to-nvvm | %check --check-prefix=PTX

; 1 + 1/256 and 1 + 3/256 are ties, which go to the even neighbour.
; CHECK: store i32 16256
; CHECK: store i32 16258
; CHECK: store i32 32767
; PTX-COUNT-3: @llvm.nvvm.ff2bf16x2.rn(
define spir_kernel void @k(ptr addrspace(1) %out) {
  %down = call i32 @__chip_round_to_bfloat16_v1(float 1.00390625)
  store i32 %down, ptr addrspace(1) %out
  %up = call i32 @__chip_round_to_bfloat16_v1(float 1.01171875)
  store i32 %up, ptr addrspace(1) %out
  %nan = call i32 @__chip_round_to_bfloat16_v1(float 0xFFF8000000000000)
  store i32 %nan, ptr addrspace(1) %out
  ret void
}

declare i32 @__chip_round_to_bfloat16_v1(float)
