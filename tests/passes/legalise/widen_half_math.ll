; RUN: %opt -passes=chip-widen-half-math | %check

; CHECK-LABEL: @widened(
; CHECK: [[X:%.*]] = fpext {{(afn )?}}half %x to float
; CHECK: [[SINE:%.*]] = call afn float @llvm.sin.f32(float [[X]])
; CHECK: fptrunc {{(afn )?}}float [[SINE]] to half
; CHECK: call float @llvm.ldexp.f32.i32(float {{%.*}}, i32 %n)
; CHECK: fdiv float
define half @widened(half %x, i32 %n) {
  %sine = call afn half @llvm.sin.f16(half %x)
  %scaled = call half @llvm.ldexp.f16.i32(half %sine, i32 %n)
  %ratio = fdiv half %scaled, %x
  ret half %ratio
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: fadd half
; CHECK-NEXT: call half @llvm.fma.f16
define half @kept(half %x) {
  %sum = fadd half %x, %x
  %fused = call half @llvm.fma.f16(half %x, half %x, half %sum)
  ret half %fused
}
