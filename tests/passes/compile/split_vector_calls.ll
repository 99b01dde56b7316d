; RUN: %opt -passes=chip-split-vector-calls | %check

; CHECK-LABEL: @sum(
; CHECK: %[[FIRST:.*]] = fadd float %start,
; CHECK: fadd float %[[FIRST]],
define float @sum(float %start, <2 x float> %v) {
  %r = call float @llvm.vector.reduce.fadd.v2f32(float %start, <2 x float> %v)
  ret float %r
}

; CHECK-LABEL: @sines(
; CHECK-COUNT-2: call afn float @llvm.sin.f32
define <2 x float> @sines(<2 x float> %v) {
  %r = call afn <2 x float> @llvm.sin.v2f32(<2 x float> %v)
  ret <2 x float> %r
}
