; RUN: %opt -passes=chip-prepare-module | %check

target datalayout = "e-i64:64-G1"

; CHECK: @table = dso_local addrspace(1) externally_initialized global i32 1, !chip.constant
; CHECK-NOT: @unused
; CHECK: define spir_kernel void @k() [[BOUNDS:#[0-9]+]]
; CHECK-NOT: @neverCalled
; CHECK: [[BOUNDS]] = { "chip-max-block-threads"="128" }
@table = hidden addrspace(1) externally_initialized global i32 1
@unused = addrspace(1) global i32 2
@constant = private constant [14 x i8] c"chip.constant\00"
@bounds = private constant [19 x i8] c"chip.launch_bounds\00"
@arguments = private constant { i32 } { i32 128 }
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr addrspacecast (ptr addrspace(1) @table to ptr), ptr @constant, ptr null, i32 0, ptr null },
  { ptr, ptr, ptr, i32, ptr } { ptr @k, ptr @bounds, ptr null, i32 0, ptr @arguments }]

define spir_kernel void @k() noinline optnone {
  ret void
}
define void @neverCalled() {
  ret void
}
