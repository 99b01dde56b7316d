; RUN: %opt -passes=chip-use-sub-groups | %check

target datalayout = "e-i64:64-G1"

; CHECK: !intel_reqd_sub_group_size ![[SIZE:[0-9]+]]
; CHECK: SubgroupShuffleINTEL{{.*}}(i32 %x, i32 3)
; CHECK: SubgroupShuffleXorINTEL{{.*}}(i32 %x, i32 4)
; CHECK: GroupIAdd{{.*}}(i32 3, i32 0,
define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {
  %s = call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 3)
  %lane = call i32 @__chip_lane_id_v1()
  %other = xor i32 %lane, 4
  %t = call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 %other)
  %b = call i32 @__chip_ballot_v1(i32 0, i32 %s)
  store i32 %b, ptr addrspace(1) %p
  ret void
}

; The widening of a 16-bit value is hidden.
; CHECK: %[[HIDDEN:.+]] = xor i32 %wide, 1073741824
; CHECK: %[[MOVED:.+]] = call {{.*}}SubgroupShuffleINTEL{{.*}}(i32 %[[HIDDEN]], i32 3)
; CHECK: xor i32 %[[MOVED]], 1073741824
; CHECK: ![[SIZE]] = !{i32 32}
define i32 @narrow(i16 %x) {
  %wide = zext i16 %x to i32
  %s = call i32 @__chip_shuffle_v1(i32 0, i32 %wide, i32 3)
  ret i32 %s
}

declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
declare i32 @__chip_lane_id_v1()
declare i32 @__chip_ballot_v1(i32, i32) convergent
