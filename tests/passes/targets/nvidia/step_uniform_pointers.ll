; RUN: %opt -passes=chip-step-uniform-pointers | %check
; RUN: sed 's/ptx_kernel//' "%s" > %t.ll && %chip_opt %t.ll -passes=chip-step-uniform-pointers | %check --check-prefix=CALLEE

target triple = "nvptx64-nvidia-nvcl"

; CHECK: lanemask.lt
; CHECK: [[B:%.*]] = phi ptr addrspace(1) [ [[NEXT_B:%.*]], %loop ], [ %{{.*}}, %entry ]
; CHECK-NEXT: [[A:%.*]] = phi ptr addrspace(1) [ [[NEXT_A:%.*]], %loop ], [ %{{.*}}, %entry ]
; CHECK-NEXT: %k = phi
; CHECK: [[SECOND:%.*]] = getelementptr i8, ptr addrspace(1) [[A]], i64 4
; CHECK-NEXT: %a1 = load float, ptr addrspace(1) [[SECOND]]
; CHECK: %own0 = load float, ptr addrspace(1) %atOwn0
; CHECK: [[NEXT_A]] = getelementptr i8, ptr addrspace(1) [[A]], i64 8
; CHECK: [[NEXT_B]] = getelementptr i8, ptr addrspace(1) [[B]], i64 16
; CALLEE-NOT: phi ptr
define ptx_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %n) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr float, ptr addrspace(1) %a, i32 %thread
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %odd = add i64 %k, 1
  %atA0 = getelementptr float, ptr addrspace(1) %a, i64 %k
  %a0 = load float, ptr addrspace(1) %atA0
  %atA1 = getelementptr float, ptr addrspace(1) %a, i64 %odd
  %a1 = load float, ptr addrspace(1) %atA1
  %atB0 = getelementptr double, ptr addrspace(1) %b, i64 %k
  %b0 = load double, ptr addrspace(1) %atB0
  %atB1 = getelementptr double, ptr addrspace(1) %b, i64 %odd
  %b1 = load double, ptr addrspace(1) %atB1
  %atOwn0 = getelementptr float, ptr addrspace(1) %own, i64 %k
  %own0 = load float, ptr addrspace(1) %atOwn0
  %atOwn1 = getelementptr float, ptr addrspace(1) %own, i64 %odd
  %own1 = load float, ptr addrspace(1) %atOwn1
  %next = add i64 %k, 2
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
