; RUN: %opt -passes=chip-mark-lockstep | %check

target datalayout = "e-i64:64-G1"

@first = internal addrspace(3) global [64 x i32] undef
@second = internal addrspace(3) global [64 x i32] undef

; CHECK-LABEL: @exchange(
; CHECK: store
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: load
define spir_kernel void @exchange(ptr addrspace(1) %p) {
  %i = load i64, ptr addrspace(1) %p
  %own = getelementptr i32, ptr addrspace(3) @first, i64 %i
  store i32 1, ptr addrspace(3) %own
  load i32, ptr addrspace(3) @first
  ret void
}

; CHECK-LABEL: @volatileGlobal(
; CHECK-NEXT: store volatile
; CHECK-NEXT: @__chip_sync_warp_v1
; CHECK-NEXT: load volatile
define spir_kernel void @volatileGlobal(ptr addrspace(1) %p) {
  store volatile i32 1, ptr addrspace(1) %p
  load volatile i32, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @ordinary(
; CHECK-NOT: sync_warp
; CHECK: ret void
define spir_kernel void @ordinary() {
  load i32, ptr addrspace(3) @first
  store i32 1, ptr addrspace(3) @first
  load i32, ptr addrspace(3) @second
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  load i32, ptr addrspace(3) @first
  ret void
}

declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
