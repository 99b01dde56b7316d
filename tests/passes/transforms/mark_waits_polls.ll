; RUN: %opt -passes=chip-mark-waits | %check

target datalayout = "e-i64:64-G1"

; A loop that polls memory which another thread sets gets a yield on its back edge.
; CHECK-LABEL: @polls(
; CHECK: call {{.*}}@__chip_yield
; CHECK-NEXT: br label %loop
define spir_kernel void @polls(ptr addrspace(1) %p) {
  br label %loop
loop:
  %flag = load volatile i32, ptr addrspace(1) %p
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %exit, label %loop
exit:
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @takesLock(
; CHECK: call {{.*}}@__chip_yield
define spir_kernel void @takesLock(ptr addrspace(1) %p) {
  br label %loop
loop:
  %old = call i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 1)
  %taken = icmp eq i32 %old, 0
  br i1 %taken, label %exit, label %loop
exit:
  call i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 0)
  ret void
}

; This loop ends whatever other threads do.
; CHECK-LABEL: @counts(
; CHECK-NOT: call
define spir_kernel void @counts(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load volatile i32, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1), i32, i32, i32)
