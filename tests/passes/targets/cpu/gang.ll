; RUN: not %opt -passes=chip-number-threads 2>&1 | %check

target datalayout = "e-i64:64-G1"

; CHECK: error: k has no gang: run chip-choose-gang first
define spir_kernel void @k() {
  ret void
}
