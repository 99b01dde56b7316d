; RUN: %opt -passes=chip-mark-lockstep | %check

target datalayout = "e-i64:64-G1"

@rows = internal addrspace(3) global [64 x [8 x i32]] undef
@columns = internal addrspace(3) global [512 x i32] undef

; CHECK-LABEL: @ownRow(
; CHECK-NOT: sync_warp
define spir_kernel void @ownRow(ptr addrspace(1) %in) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %i = load i64, ptr addrspace(1) %in
  %first = getelementptr [64 x [8 x i32]], ptr addrspace(3) @rows, i64 0, i64 %t, i64 1
  %any = getelementptr [64 x [8 x i32]], ptr addrspace(3) @rows, i64 0, i64 %t, i64 %i
  store i32 1, ptr addrspace(3) %first
  load i32, ptr addrspace(3) %any
  ret void
}

; CHECK-LABEL: @ownColumn(
; CHECK-NOT: sync_warp
define spir_kernel void @ownColumn(ptr addrspace(1) %in) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %i = load i64, ptr addrspace(1) %in
  %row = mul i64 %i, 64
  %first = getelementptr i32, ptr addrspace(3) @columns, i64 %t
  %any = getelementptr i32, ptr addrspace(3) %first, i64 %row
  store i32 1, ptr addrspace(3) %first
  load i32, ptr addrspace(3) %any
  ret void
}

; CHECK-LABEL: @columnsOverlap(
; CHECK: sync_warp
define spir_kernel void @columnsOverlap(ptr addrspace(1) %in) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %i = load i64, ptr addrspace(1) %in
  %row = mul i64 %i, 16
  %first = getelementptr i32, ptr addrspace(3) @columns, i64 %t
  %any = getelementptr i32, ptr addrspace(3) %first, i64 %row
  store i32 1, ptr addrspace(3) %first
  load i32, ptr addrspace(3) %any
  ret void
}

; Any lane may use any group and column, but the first two accesses are in different rows of 32.
; CHECK-LABEL: @rowsOfGroups(
; CHECK-NOT: sync_warp
; CHECK: load i32, ptr addrspace(3) %nextRow
; CHECK: sync_warp
define spir_kernel void @rowsOfGroups(ptr addrspace(1) %in) {
  %i = load i64, ptr addrspace(1) %in
  %group = lshr i64 %i, 62
  %column = and i64 %i, 31
  %first = getelementptr [4 x [32 x i32]], ptr addrspace(3) @columns, i64 %group, i64 0, i64 %column
  %nextRow = getelementptr i32, ptr addrspace(3) %first, i64 32
  %overlapping = getelementptr i32, ptr addrspace(3) %first, i64 31
  store i32 1, ptr addrspace(3) %first
  load i32, ptr addrspace(3) %nextRow
  load i32, ptr addrspace(3) %overlapping
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
