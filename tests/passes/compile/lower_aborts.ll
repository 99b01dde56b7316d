; RUN: %opt -passes=chip-locate-aborts,chip-link-device-library,chip-inline-calls,chip-lower-aborts | %check

target datalayout = "e-i64:64-G1"

; Both failures share one report, and then return.
; CHECK: c"abort() was called\00"
; CHECK: c"a trap was reached\00"
; CHECK-LABEL: @k(
; CHECK-NEXT: @__chip_has_failed()
; CHECK-NOT: unreachable
; CHECK: call spir_func void @__chip_report_failure
; CHECK-NEXT: ret void
; CHECK-NOT: call spir_func void @__chip_report_failure
define spir_kernel void @k(i1 %which) {
  br i1 %which, label %first, label %second
first:
  call void @abort()
  unreachable
second:
  call void @llvm.trap()
  unreachable
}
declare void @abort()
