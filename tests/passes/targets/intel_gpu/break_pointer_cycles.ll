; RUN: %opt -passes=chip-break-pointer-cycles | %check

; CHECK: %front = phi ptr addrspace(1)
; CHECK-NEXT: %back = phi ptr addrspace(1)
; CHECK-NEXT: [[KEPT:%.*]] = load volatile ptr addrspace(1), ptr [[SLOT:%[^,]*]],
; CHECK-NEXT: %next = select i1 %again, ptr addrspace(1) [[KEPT]]
; CHECK: store ptr addrspace(1) %next, ptr [[SLOT]]
define spir_kernel void @resume(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %again) {
entry:
  br label %loop
loop:
  %front = phi ptr addrspace(1) [ %a, %entry ], [ %back, %loop ]
  %back = phi ptr addrspace(1) [ %b, %entry ], [ %front, %loop ]
  %kept = phi ptr addrspace(1) [ undef, %entry ], [ %next, %loop ]
  %next = select i1 %again, ptr addrspace(1) %kept, ptr addrspace(1) %front
  store i32 1, ptr addrspace(1) %next
  br i1 %again, label %loop, label %done
done:
  ret void
}
