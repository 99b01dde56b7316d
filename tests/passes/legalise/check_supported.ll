; RUN: not %opt -passes=chip-check-supported 2>&1 | %check

target datalayout = "e-i64:64-G1"

; CHECK: error: in k(): elsewhere(int) has no definition in device code
define spir_kernel void @_Z1kv() {
  call void @_Z9elsewherei(i32 1)
  ret void
}
declare void @_Z9elsewherei(i32)
