; RUN: %opt -passes=chip-convert-to-double | %check

target datalayout = "e-i64:64-G1"

; Constants fold, which shows the values.
; CHECK-LABEL: @values
; CHECK: store double -7.000000e+00
; CHECK: store double 0x41EFFFFFFFE00000
; CHECK: store double 0xC3E0000000000000
; CHECK: store double 0x43F0000000000000
; CHECK: sitofp i32 %n to float
define float @values(ptr %p, i32 %n) {
  %a = sitofp i8 -7 to double
  store double %a, ptr %p
  %b = uitofp i32 -1 to double
  store double %b, ptr %p
  %c = sitofp i64 -9223372036854775808 to double
  store double %c, ptr %p
  %d = uitofp i64 -1 to double
  store double %d, ptr %p
  %single = sitofp i32 %n to float
  ret float %single
}
