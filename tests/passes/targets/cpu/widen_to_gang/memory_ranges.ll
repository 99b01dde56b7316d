; RUN: %opt -passes='chip-widen-to-gang,function(dce)' | %check

target datalayout = "e-i64:64-G1"

; An index that is known to be far from wrapping needs no test. An inactive first lane may be negative.
; CHECK-LABEL: @notNegative(
; CHECK-NOT: br
; CHECK: sext i32 %index to i64
; CHECK-NOT: br
; CHECK: store <4 x i8>
define spir_kernel void @notNegative(ptr addrspace(1) %p, i32 %first) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %index = add i32 %first, %lane
  %wide = zext nneg i32 %index to i64
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  store i8 1, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @small(
; CHECK-NOT: br
; CHECK: store <4 x i8>
define spir_kernel void @small(ptr addrspace(1) %p, i16 %short) #0 {
  %lane = call range(i32 0, 4) i32 @__chip_lane_id_v1()
  %first = sext i16 %short to i32
  %index = add i32 %first, %lane
  %wide = sext i32 %index to i64
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  store i8 1, ptr addrspace(1) %at
  ret void
}

; Going down, an inactive first lane may have wrapped past the largest number.
; CHECK-LABEL: @descending(
; CHECK: scatter
define spir_kernel void @descending(ptr addrspace(1) %p, i32 %first) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %index = sub i32 %first, %lane
  %wide = zext nneg i32 %index to i64
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  store i8 1, ptr addrspace(1) %at
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
