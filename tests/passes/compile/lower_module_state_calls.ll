; RUN: %opt -passes=chip-lower-module-state | %check

target datalayout = "e-i64:64-G1"

@count = addrspace(1) externally_initialized global i32 0
@table = internal addrspace(1) constant i32 9

; Each function gets only the parts of the state that it, or a callee, uses.
; CHECK-LABEL: define void @writes(ptr addrspace(1) %0)
; CHECK-NEXT: [[COUNT:%.*]] = getelementptr inbounds {{.*}}i8, ptr addrspace(1) %0, i64 [[#]]
; CHECK-NEXT: store i32 1, ptr addrspace(1) [[COUNT]]
define void @writes() {
  store i32 1, ptr addrspace(1) @count
  ret void
}

; CHECK-LABEL: define i32 @reads(ptr addrspace(1) %0)
define i32 @reads() {
  %x = load i32, ptr addrspace(1) @table
  ret i32 %x
}

; CHECK-LABEL: define void @between(ptr addrspace(1) %0, ptr addrspace(1) %1)
; CHECK-NEXT: call void @writes(ptr addrspace(1) %0)
; CHECK-NEXT: call i32 @reads(ptr addrspace(1) %1)
define void @between() {
  call void @writes()
  %x = call i32 @reads()
  ret void
}

; CHECK-LABEL: define void @syncsGrid(ptr addrspace(1) %0)
; CHECK-NEXT: addrspacecast ptr addrspace(1) %0 to ptr addrspace(4)
define void @syncsGrid() {
  %header = call ptr addrspace(4) @__chip_state_for_grid()
  store i32 0, ptr addrspace(4) %header
  ret void
}

; CHECK-LABEL: @both(
; CHECK-SAME: "chip-hidden"="variables" %0, {{.*}} "chip-hidden"="constants" %1) {
; CHECK-NEXT: call void @between(ptr addrspace(1) %0, ptr addrspace(1) %1)
define spir_kernel void @both() {
  call void @between()
  ret void
}

; CHECK-LABEL: @onlyConstants(
; CHECK-NOT: "variables"
; CHECK-SAME: "chip-hidden"="constants" %0) {
define spir_kernel void @onlyConstants() {
  %x = call i32 @reads()
  ret void
}

; CHECK-LABEL: @neither() {
define spir_kernel void @neither() {
  ret void
}

; CHECK: @cooperative({{.*}} "chip-hidden"="variables" %0) [[SYNCS:#[0-9]+]]
; CHECK: attributes [[SYNCS]] = { "chip-grid-sync" }
define spir_kernel void @cooperative() {
  call void @syncsGrid()
  ret void
}

declare ptr addrspace(4) @__chip_state_for_grid()
