; RUN: %opt -passes=chip-check-memory %checked_pointer | %check

target datalayout = "e-i64:64-G1"

; A skipped load gives zero, so a loop that depends on one, even through a call, ends on a fault.
; CHECK-LABEL: define spir_kernel void @k(
; CHECK: [[READY:%.*]] = call i1 @isReady(
; CHECK: [[FAULTED:%.*]] = icmp ne i64 %{{.*}}, 0
; CHECK: [[LEAVE:%.*]] = select i1 [[FAULTED]], i1 true, i1 [[READY]]
; CHECK: br i1 [[LEAVE]], label %exit, label %loop
define spir_kernel void @k(ptr addrspace(1) %p) {
  br label %loop
loop:
  %ready = call i1 @isReady(ptr addrspace(1) %p)
  br i1 %ready, label %exit, label %loop
exit:
  ret void
}

define internal i1 @isReady(ptr addrspace(1) %p) {
  %flag = load volatile i32, ptr addrspace(1) %p
  %ready = icmp ne i32 %flag, 0
  ret i1 %ready
}
