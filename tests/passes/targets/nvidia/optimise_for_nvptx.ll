; RUN: %opt -passes=chip-optimise-for-nvptx --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check
; RUN: %opt -passes=chip-optimise-for-nvptx --target='{"kind":"nvidia","nvidiaArchitecture":80,"facts":{"block":[32,1,1]}}' | %check --check-prefix=WARP

target triple = "nvptx64-nvidia-nvcl"

; A loop of unknown length is unrolled, so that several loads are in flight at once.
; CHECK-LABEL: @sum(
; CHECK-COUNT-4: load float
; Blocks of one warp get more.
; WARP-LABEL: @sum(
; WARP-COUNT-9: load float
; WARP: ret float
define float @sum(ptr addrspace(1) %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %i
  %x = load float, ptr addrspace(1) %at
  %more = fadd float %sum, %x
  %next = add nuw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}

; Only the inner loop is.
; CHECK-LABEL: @rows(
; CHECK: store float
; CHECK-NOT: store float
define void @rows(ptr addrspace(1) %p, ptr addrspace(1) %sums, i64 %n) {
entry:
  br label %outer
outer:
  %row = phi i64 [ 0, %entry ], [ %nextRow, %latch ]
  br label %inner
inner:
  %i = phi i64 [ %row, %outer ], [ %next, %inner ]
  %at = getelementptr inbounds float, ptr addrspace(1) %p, i64 %i
  %x = load float, ptr addrspace(1) %at
  %next = add nuw i64 %i, 1
  %again = fcmp olt float %x, 0.0
  br i1 %again, label %inner, label %latch
latch:
  %to = getelementptr inbounds float, ptr addrspace(1) %sums, i64 %row
  store float %x, ptr addrspace(1) %to
  %nextRow = add nuw i64 %row, 1
  %moreRows = icmp ult i64 %nextRow, %n
  br i1 %moreRows, label %outer, label %exit
exit:
  ret void
}
