; RUN: %opt -passes=chip-flatten-calls | %check

target datalayout = "e-i64:64-G1"

; CHECK-NOT: @inner
; CHECK: @k(
; CHECK-NEXT: store i32 7
; CHECK-NOT: define
define internal void @inner(ptr addrspace(1) %p) noinline {
  store i32 7, ptr addrspace(1) %p
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void @inner(ptr addrspace(1) %p) noinline
  ret void
}
