; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; A value that is uniform, or linear in the lane, stays a scalar. The stores show each stride.

; CHECK-LABEL: @linear(
; CHECK: %sum = add i32 %n, 0
; CHECK: %scaled = mul i32 %sum, 3
; CHECK: %shifted = shl i32 %scaled, 1
; CHECK: %difference = sub i32 0, %shifted
; CHECK: %narrow = trunc i32 %difference to i16
; CHECK: add <4 x i16> %{{.*}}, <i16 0, i16 -5, i16 -10, i16 -15>
define spir_kernel void @linear(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %sum = add i32 %n, %lane
  %scaled = mul i32 %sum, 3
  %shifted = shl i32 %scaled, 1
  %difference = sub i32 %lane, %shifted
  %narrow = trunc i32 %difference to i16
  store i16 %narrow, ptr addrspace(1) %p
  ret void
}

; The first lane's value is a multiple of four, so the lanes differ only in the two lowest bits.
; CHECK-LABEL: @aligned(
; CHECK-NOT: <4 x
; CHECK: store i32 %high, ptr addrspace(1) %p
; CHECK-NEXT: store i32 %row, ptr addrspace(1) %p
; CHECK: add <4 x i64> %{{.*}}, <i64 0, i64 1, i64 2, i64 3>
define spir_kernel void @aligned(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %first = shl i32 %n, 2
  %thread = add i32 %first, %lane
  %high = and i32 %thread, -4
  %row = lshr i32 %thread, 2
  %low = and i32 %thread, 255
  %flipped = xor i32 %low, 64
  %wide = sext i32 %flipped to i64
  store i32 %high, ptr addrspace(1) %p
  store i32 %row, ptr addrspace(1) %p
  store i64 %wide, ptr addrspace(1) %p
  ret void
}

; Without that alignment, a carry may fall between any two lanes.
; CHECK-LABEL: @unaligned(
; CHECK: and <4 x i32>
; CHECK: lshr <4 x i32>
; CHECK: sext <4 x i32>
define spir_kernel void @unaligned(i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %n, %lane
  %high = and i32 %thread, -4
  %row = lshr i32 %thread, 2
  %wide = sext i32 %thread to i64
  ret void
}

; CHECK-LABEL: @changesLaneBits(
; CHECK: extractelement <4 x i32> <i32 1, i32 0, i32 3, i32 2>
; CHECK: extractelement <4 x i32> <i32 0, i32 0, i32 1, i32 1>
define spir_kernel void @changesLaneBits(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %neighbour = xor i32 %lane, 1
  store i32 %neighbour, ptr addrspace(1) %p
  %pair = lshr i32 %lane, 1
  store i32 %pair, ptr addrspace(1) %p
  ret void
}

; A uniform select is linear only if both its values have the same stride.
; CHECK-LABEL: @selects(
; CHECK: %same = select i1 %which, i32 0, i32 %next
; CHECK: select <4 x i1> %{{.*}}, <4 x i32> <i32 0, i32 1, i32 2, i32 3>, <4 x i32> %
define spir_kernel void @selects(i1 %which, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %next = add i32 %lane, %n
  %same = select i1 %which, i32 %lane, i32 %next
  %different = select i1 %which, i32 %lane, i32 %n
  ret void
}

; A gang of one lane is left as it is.
; CHECK-LABEL: @oneLane(
; CHECK-NEXT: %lane = call i32 @__chip_lane_id_v1()
; CHECK-NEXT: store i32 %lane
define spir_kernel void @oneLane(ptr addrspace(1) %p) "chip-gang"="1,1,1" {
  %lane = call i32 @__chip_lane_id_v1()
  store i32 %lane, ptr addrspace(1) %p
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
