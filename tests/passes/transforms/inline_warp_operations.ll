; RUN: %opt -passes=chip-inline-warp-operations | %check

target datalayout = "e-i64:64-G1"

; A function with a warp operation is inlined despite noinline, and so are its callers.
; CHECK-NOT: define
; CHECK-LABEL: define spir_kernel void @k(
; CHECK-NEXT: @__chip_shuffle_v1(
; CHECK-NEXT: call void @plain()
; CHECK-NEXT: @__chip_lane_id_v1()
; CHECK-NEXT: ret void
; CHECK: define internal void @plain()
define internal void @shuffles() noinline {
  %x = call i32 @__chip_shuffle_v1(i32 0, i32 1, i32 2)
  ret void
}
define internal void @between() noinline {
  call void @shuffles()
  call void @plain()
  ret void
}
define internal void @readsLane() noinline {
  %lane = call i32 @__chip_lane_id_v1()
  ret void
}
define spir_kernel void @k() {
  call void @between()
  call void @readsLane()
  ret void
}
define internal void @plain() noinline {
  ret void
}

declare i32 @__chip_shuffle_v1(i32, i32, i32)
declare i32 @__chip_lane_id_v1()
