; RUN: %opt -passes=chip-skip-unchosen-arithmetic --target='{"nvidiaArchitecture":80}' | %check

; CHECK: br i1 {{.*}}, label %[[YES:.*]], label %[[NO:.*]]
; CHECK: [[YES]]:
; CHECK-NEXT: %sum = fadd
; CHECK-NEXT: %root = call
; CHECK: phi float [ %root, %[[YES]] ], [ %x, %[[NO]] ]
; A choice that differs between threads stays, as does one of quick values.
; CHECK: %divergent = select
; CHECK: %quick = select
define ptx_kernel void @f(i1 %mode, float %x, ptr %own) {
  %sum = fadd float %x, 1.0
  %root = call float @llvm.sqrt.f32(float %sum)
  %uniform = select i1 %mode, float %root, float %x
  %flag = load i1, ptr %own
  %quotient = fdiv float 1.0, %uniform
  %divergent = select i1 %flag, float %quotient, float %x
  %product = fmul float %divergent, %x
  %quick = select i1 %mode, float %product, float %x
  store float %quick, ptr %own
  ret void
}
