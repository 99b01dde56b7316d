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
