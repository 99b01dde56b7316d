; RUN: %opt -passes=chip-link-device-library | %check

target datalayout = "e-i64:64-G1"

; Only what is called comes in, and it is internal.
; CHECK-NOT: @cosf
; CHECK: define internal spir_func {{.*}}float @sinf(
; CHECK-NOT: @cosf
define float @f(float %x) {
  %y = call spir_func float @sinf(float %x)
  ret float %y
}
declare spir_func float @sinf(float)
