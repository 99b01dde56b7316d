; RUN: %opt -passes=chip-inline-waits | %check

target datalayout = "e-i64:64-G1"

; Only a kernel can yield, so a function that may spin is inlined despite noinline, with its callers.
; CHECK-LABEL: define spir_kernel void @k(
; CHECK-NOT: call
; CHECK: load volatile i32
; CHECK-NOT: call
; The write that may release it is inlined too.
; CHECK: store volatile i32 1
; CHECK-NEXT: call void @counts(
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void @between(ptr addrspace(1) %p)
  call void @sets(ptr addrspace(1) %p)
  call void @counts(i32 9)
  ret void
}

; CHECK-NOT: define {{.*}}{{@between|@spins}}
define internal void @between(ptr addrspace(1) %p) noinline {
  call void @spins(ptr addrspace(1) %p)
  ret void
}

define internal void @spins(ptr addrspace(1) %p) noinline {
  br label %loop
loop:
  %flag = load volatile i32, ptr addrspace(1) %p
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %exit, label %loop
exit:
  ret void
}

define internal void @sets(ptr addrspace(1) %p) noinline {
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

define internal void @counts(i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
