; RUN: %opt -passes='chip-raise-math-calls,function(instsimplify),chip-lower-math-calls' | %check

target datalayout = "e-i64:64-G1"

; CHECK: store float 1.000000e+00
; CHECK: call spir_func float @sinf(float %x)
; CHECK: call spir_func float @__expf(float %x)
; CHECK: call spir_func float @fmodf(
define void @f(ptr %out, float %x) {
  %folded = call float @cosf(float 0.0)
  store float %folded, ptr %out
  %exact = call float @llvm.sin.f32(float %x)
  %fast = call afn float @expf(float %x)
  %rest = frem float %exact, %fast
  store float %rest, ptr %out
  ret void
}
declare float @cosf(float)
declare float @expf(float)
