; RUN: %opt -passes=chip-expand-wide-operations | %check

target datalayout = "e-i64:64-G1"

; CHECK-NOT: {{urem|uitofp i128}}
; CHECK: uitofp i64
; CHECK: @llvm.ldexp
define float @f(i128 %a, i128 %b) {
  %rest = urem i128 %a, %b
  %real = uitofp i128 %rest to float
  ret float %real
}

; CHECK-LABEL: @signed(
; CHECK-NOT: {{sdiv|fptosi|sitofp}}
; CHECK: fptoui double %{{.*}} to i64
; CHECK-NOT: {{sdiv|fptosi|sitofp}}
; CHECK: ret double
define double @signed(double %x, i128 %n) {
  %whole = fptosi double %x to i128
  %quotient = sdiv i128 %whole, %n
  %real = sitofp i128 %quotient to double
  ret double %real
}

; CHECK-LABEL: @native(
; CHECK-NEXT: %quotient = udiv i64
; CHECK-NEXT: %real = uitofp i64
define float @native(i64 %a, i64 %b) {
  %quotient = udiv i64 %a, %b
  %real = uitofp i64 %quotient to float
  ret float %real
}
