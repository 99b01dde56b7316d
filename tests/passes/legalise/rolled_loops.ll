; RUN: %opt -passes=chip-order-blocks,chip-clean-for-spirv | %check
; RUN: %opt -passes=chip-order-blocks,chip-clean-for-spirv,chip-order-blocks,chip-clean-for-spirv | %check

target datalayout = "e-i64:64-G1"

; The way back comes first, and has a block of its own with the mark.
; CHECK: [[MORE:%.*]] = icmp ne
; CHECK-NEXT: br i1 [[MORE]], label %[[BACK:[0-9]+]], label %{{[0-9]+$}}
; CHECK: {{^}}[[BACK]]:
; CHECK-NEXT: br label %{{.*}}, !llvm.loop
; CHECK-NOT: , !llvm.loop
; CHECK: "llvm.loop.unroll.disable"
define spir_kernel void @k(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 8
  br i1 %done, label %end, label %loop, !llvm.loop !0
end:
  ret void
}
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
