; RUN: %opt -passes=chip-pair-sines | %check

; CHECK: call void @__nv_sincosf(float %x, ptr [[SINE:%.*]], ptr [[COSINE:%.*]])
; CHECK-NEXT: [[S:%.*]] = load float, ptr [[SINE]]
; CHECK-NEXT: [[C:%.*]] = load float, ptr [[COSINE]]
; CHECK-NEXT: fneg float [[C]]
; CHECK-NEXT: call float @__nv_sinf(float [[S]])
define float @f(float %x) {
  %cosine = call float @__nv_cosf(float %x)
  %early = fneg float %cosine
  %sine = call float @__nv_sinf(float %x)
  %alone = call float @__nv_sinf(float %sine)
  ret float %alone
}
declare float @__nv_sinf(float)
declare float @__nv_cosf(float)
