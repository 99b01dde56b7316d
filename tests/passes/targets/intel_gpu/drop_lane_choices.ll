; RUN: %opt -passes=chip-drop-lane-choices | %check

target datalayout = "e-i64:64-G1"

; Lane 0 needs lane 16 of the first shuffle, whose source is past the warp; it needs no other choice.
; CHECK: select i1 %low, i32 %far, i32 %x
; CHECK-NOT: select
define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {
  %lane = call i32 @__chip_lane_id_v1()
  %low = icmp ult i32 %lane, 16
  %far = call i32 @__chip_shuffle_by_v1(i32 0, i32 %x, i32 16)
  %first = select i1 %low, i32 %far, i32 %x
  %farther = call i32 @__chip_shuffle_by_v1(i32 0, i32 %first, i32 16)
  %second = select i1 %low, i32 %farther, i32 %first
  %sum = add i32 %first, %second
  %leads = icmp eq i32 %lane, 0
  br i1 %leads, label %write, label %done
write:
  store i32 %sum, ptr addrspace(1) %p
  br label %done
done:
  ret void
}
declare i32 @__chip_lane_id_v1()
declare i32 @__chip_shuffle_by_v1(i32, i32, i32)
