; RUN: %opt -passes=chip-mark-lockstep | %check

target datalayout = "e-i64:64-G1"

@cells = internal addrspace(3) global [64 x i32] undef

; CHECK-LABEL: @roundLoop(
; CHECK: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: load
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
; CHECK-NEXT: store
define spir_kernel void @roundLoop(i64 %i, i1 %more) {
  %own = getelementptr i32, ptr addrspace(3) @cells, i64 %i
  br label %loop
loop:
  %value = load i32, ptr addrspace(3) @cells
  store i32 %value, ptr addrspace(3) %own
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @ownCell(
; CHECK-NOT: sync_warp
; CHECK: ret void
define spir_kernel void @ownCell(i64 %i, i1 %more) {
  %own = getelementptr i32, ptr addrspace(3) @cells, i64 %i
  br label %loop
loop:
  %value = load i32, ptr addrspace(3) %own
  store i32 %value, ptr addrspace(3) %own
  br i1 %more, label %loop, label %end
end:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  load i32, ptr addrspace(3) @cells
  ret void
}

; The lanes that store pass the barrier too.
; CHECK-LABEL: @aheadOfBranches(
; CHECK: stored:
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
; CHECK-NOT: call
; CHECK: ret void
define spir_kernel void @aheadOfBranches(i64 %i, i1 %stores, i1 %outer, i1 %inner) {
  br i1 %stores, label %store, label %stored
store:
  store i32 1, ptr addrspace(3) @cells
  br label %stored
stored:
  br i1 %outer, label %choose, label %end
choose:
  br i1 %inner, label %load, label %end
load:
  %cell = getelementptr i32, ptr addrspace(3) @cells, i64 %i
  load i32, ptr addrspace(3) %cell
  br label %end
end:
  ret void
}

declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
