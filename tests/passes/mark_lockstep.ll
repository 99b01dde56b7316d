; RUN: %opt -passes=chip-mark-lockstep | %check

target datalayout = "e-i64:64-G1"

@first = internal addrspace(3) global [64 x i32] undef
@second = internal addrspace(3) global [64 x i32] undef

; CHECK-LABEL: @exchange(
; CHECK: store
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: load
define spir_kernel void @exchange(i64 %i) {
  %own = getelementptr i32, ptr addrspace(3) @first, i64 %i
  store i32 1, ptr addrspace(3) %own
  load i32, ptr addrspace(3) @first
  ret void
}

; CHECK-LABEL: @volatileStore(
; CHECK-NEXT: @__chip_sync_warp_v1
; CHECK-NEXT: store volatile
; CHECK-NEXT: @__chip_sync_warp_v1
define spir_kernel void @volatileStore() {
  store volatile i32 1, ptr addrspace(3) @first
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

; CHECK-LABEL: @roundLoop(
; CHECK: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: load
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: store
define spir_kernel void @roundLoop(i64 %i, i1 %more) {
  %own = getelementptr i32, ptr addrspace(3) @first, i64 %i
  br label %loop
loop:
  %value = load i32, ptr addrspace(3) @first
  store i32 %value, ptr addrspace(3) %own
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @ownCell(
; CHECK-NOT: sync_warp
; CHECK: ret void
define spir_kernel void @ownCell(i64 %i, i1 %more) {
  %own = getelementptr i32, ptr addrspace(3) @first, i64 %i
  br label %loop
loop:
  %value = load i32, ptr addrspace(3) %own
  store i32 %value, ptr addrspace(3) %own
  br i1 %more, label %loop, label %end
end:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  load i32, ptr addrspace(3) @first
  ret void
}

; Where lanes do exchange values, several may have one pointer: all load before any stores.
; CHECK-LABEL: @commonCell(
; CHECK: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: load
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: store
define spir_kernel void @commonCell(i64 %i) {
  %own = getelementptr i32, ptr addrspace(3) @first, i64 %i
  store i32 1, ptr addrspace(3) %own
  load i32, ptr addrspace(3) @first
  store i32 2, ptr addrspace(3) @first
  ret void
}

declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
