; RUN: %opt -passes=chip-hint-at-vectors | %check

target datalayout = "e-i64:64-G1"

; CHECK: @f() {
define void @f() {
  ret void
}

; CHECK: @k() !vec_type_hint [[HINT:![0-9]+]]
; CHECK: [[HINT]] = !{<16 x float> undef, i32 0}
define spir_kernel void @k() {
  ret void
}
