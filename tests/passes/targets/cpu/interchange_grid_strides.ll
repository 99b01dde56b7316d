; DEFINE: %{facts} = --target='{"facts":{"block":[64,1,1],"grid":[{"traits":1,"value":16},{},{}],"mostThreadsPerItem":128}}'
; RUN: %opt -passes=chip-interchange-grid-strides %{facts} | %check
; RUN: sed 's/; READ//' "%s" > %t.ll && %chip_opt %t.ll -passes=chip-interchange-grid-strides %{facts} | %check --check-prefix=KEPT
; RUN: sed 's/; SUM//' "%s" > %t.ll && %chip_opt %t.ll -passes=chip-interchange-grid-strides %{facts} | %check --check-prefix=KEPT
; RUN: %opt -passes=chip-interchange-grid-strides,chip-merge-blocks %{facts} | %check --check-prefix=LONG

; CHECK: [[ROUND:%.*]] = call {{.*}} @__chip_repeat(i32 4)
; CHECK: [[OFFSET:%.*]] = mul nsw i32 [[ROUND]], 1024
; CHECK: [[I:%.*]] = add nsw i32 %first, [[OFFSET]]
; CHECK: icmp uge i32 [[I]], 4000
; CHECK-NOT: phi
; CHECK: store i32 [[I]]
; CHECK-NOT: label %loop

; LONG: "chip-coarsening"={{.*}}:512,

; A read before the loop might see the stores, and a sum needs the earlier iterations.
; KEPT-NOT: __chip_repeat
define spir_kernel void @k(ptr addrspace(1) %p, i32 %thread) "chip-gang"="16,1,1" {
entry:
  %first = and i32 %thread, 1023
  ; READ %old = load i32, ptr addrspace(1) %p
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  ; SUM %last = phi i32 [ 0, %entry ], [ %i, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 %i, ptr addrspace(1) %at
  %next = add nsw i32 %i, 1024
  %more = icmp slt i32 %next, 4000
  br i1 %more, label %loop, label %done
done:
  ret void
}
