; RUN: %opt -passes=chip-lower-to-nvvm | %check --implicit-check-not='addrspace(4)' --implicit-check-not=spir_

target datalayout = "e-i64:64-G1"

; Private and generic pointers are one type in NVPTX, in signatures too, and so casts between them go.
; CHECK-LABEL: define internal ptr @choose(i1 %which, ptr %generic, ptr addrspace(3) %shared)
; CHECK-NEXT: %other = addrspacecast ptr addrspace(3) %shared to ptr
; CHECK-NEXT: %chosen = select i1 %which, ptr %generic, ptr %other
; CHECK-NEXT: @llvm.nvvm.read.ptx.sreg.laneid()
; CHECK-NEXT: ret ptr %chosen
define internal spir_func ptr addrspace(4) @choose(i1 %which, ptr addrspace(4) %generic, ptr addrspace(3) %shared) noinline {
  %other = addrspacecast ptr addrspace(3) %shared to ptr addrspace(4)
  %chosen = select i1 %which, ptr addrspace(4) %generic, ptr addrspace(4) %other
  %lane = call spir_func i32 @__chip_lane_id_v1()
  ret ptr addrspace(4) %chosen
}

; CHECK-LABEL: define ptx_kernel void @k(
; CHECK: %first = call ptr @choose(i1 %which, ptr %local, ptr addrspace(3) %shared)
; CHECK-NEXT: %second = call ptr @choose(i1 %which, ptr null, ptr addrspace(3) %shared)
; CHECK-NEXT: store ptr %first, ptr %second
define spir_kernel void @k(i1 %which, ptr addrspace(3) %shared) {
  %local = alloca i32
  %generic = addrspacecast ptr %local to ptr addrspace(4)
  %first = call spir_func ptr addrspace(4) @choose(i1 %which, ptr addrspace(4) %generic, ptr addrspace(3) %shared)
  %second = call spir_func ptr addrspace(4) @choose(i1 %which, ptr addrspace(4) null, ptr addrspace(3) %shared)
  store ptr addrspace(4) %first, ptr addrspace(4) %second
  ret void
}

declare spir_func i32 @__chip_lane_id_v1()
