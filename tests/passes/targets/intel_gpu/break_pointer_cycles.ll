; RUN: %opt -passes=chip-break-pointer-cycles | %check

; CHECK-LABEL: @kept_or_replaced(
; CHECK: loop:
; CHECK-NEXT: [[CARRIED:%.*]] = phi i64
; CHECK-NEXT: %stepped = phi ptr addrspace(1)
; CHECK-NEXT: inttoptr i64 [[CARRIED]] to ptr addrspace(1)
define void @kept_or_replaced(ptr addrspace(1) %a, ptr addrspace(1) %b) {
entry:
  br label %loop
loop:
  %kept = phi ptr addrspace(1) [ %a, %entry ], [ %chosen, %loop ]
  %stepped = phi ptr addrspace(1) [ %b, %entry ], [ %next, %loop ]
  %flag = load volatile i1, ptr addrspace(1) %kept
  %chosen = select i1 %flag, ptr addrspace(1) %kept, ptr addrspace(1) %stepped
  %next = getelementptr i8, ptr addrspace(1) %stepped, i64 1
  br label %loop
}
