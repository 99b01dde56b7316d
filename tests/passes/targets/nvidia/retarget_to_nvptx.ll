; RUN: %opt -passes=chip-retarget-to-nvptx --target='{"kind":"nvidia","nvidiaArchitecture":80}' --kernel='{"maxBlockThreads":256}' | %check
; RUN: %opt -passes=chip-retarget-to-nvptx --target='{"kind":"nvidia","nvidiaArchitecture":80,"boundsRegisters":true}' | %check --check-prefix=BOUND
; RUN: not %opt -passes=chip-retarget-to-nvptx --target='{"nvidiaArchitecture":52}' 2>&1 | %check --check-prefix=OLD

target datalayout = "e-i64:64-G1"

; BOUND: maxntid{{.*}}1024
; OLD: before sm_60 are not supported
; CHECK: target triple = "nvptx64-nvidia-nvcl"

; Shared arrays are aligned so that neighbouring loads can merge.
; CHECK: @array = {{.*}} align 16
; CHECK: @scalar = {{.*}} align 4
@array = internal addrspace(3) global [8 x float] undef, align 4
@scalar = internal addrspace(3) global float undef, align 4

; CHECK: @k(ptr addrspace(1) %p, ptr addrspace(3) align 16 %dynamic)
; CHECK: maxntid{{.*}}256
define ptx_kernel void @k(ptr addrspace(1) %p, ptr addrspace(3) %dynamic) {
  ret void
}
