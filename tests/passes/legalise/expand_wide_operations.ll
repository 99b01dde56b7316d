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
