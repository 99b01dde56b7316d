; RUN: %opt -passes=chip-fuse-multiply-add | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @subtracted(
; CHECK: %[[NEGATED:.*]] = fneg float %a
; CHECK: @llvm.fma.f32(float %[[NEGATED]], float %b, float %c)
define float @subtracted(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %result = fsub contract float %c, %product
  ret float %result
}

; CHECK-LABEL: @forbidden(
; CHECK: fadd contract float %product, %c
define float @forbidden(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %result = fadd contract float %product, %c
  ret float %result
}

; CHECK-LABEL: @inLoop(
; CHECK: @llvm.fma.f32(float %value, float %c, float %invariant)
define void @inLoop(float %a, float %b, float %c, i1 %more) {
entry:
  %invariant = fmul contract float %a, %b
  br label %loop
loop:
  %value = phi float [ 0.0, %entry ], [ %next, %loop ]
  %varying = fmul contract float %value, %c
  %next = fadd contract float %invariant, %varying
  br i1 %more, label %loop, label %end
end:
  ret void
}
