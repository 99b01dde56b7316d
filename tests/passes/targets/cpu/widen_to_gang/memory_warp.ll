; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; A warp is two vectors of 16 lanes.

; CHECK-LABEL: @contiguous(
; CHECK: [[LOW:%.*]] = load <16 x float>
; CHECK: [[NEXT:%.*]] = getelementptr i8, ptr addrspace(1) %at, i64 64
; CHECK: [[HIGH:%.*]] = load <16 x float>, ptr addrspace(1) [[NEXT]]
; CHECK: store <16 x float> [[LOW]]
; CHECK: store <16 x float> [[HIGH]]
define spir_kernel void @contiguous(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  store float %x, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @masked(
; CHECK: [[LOW:%.*]] = icmp ult <16 x i32> <i32 0,
; CHECK: [[HIGH:%.*]] = icmp ult <16 x i32> <i32 16,
; CHECK: or <16 x i1> [[LOW]], [[HIGH]]
; CHECK: @llvm.masked.store.v16i32.p1(<16 x i32> <i32 0, {{.*}} [[LOW]])
; CHECK: @llvm.masked.store.v16i32.p1(<16 x i32> <i32 16, {{.*}} [[HIGH]])
define spir_kernel void @masked(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  store i32 %lane, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; Each vector loads one element. A vector with no active lane must skip its load.
; CHECK-LABEL: @broadcastInEachVector(
; CHECK: [[LOW:%.*]] = icmp ult <16 x i32> <i32 0,
; CHECK: [[HIGH:%.*]] = icmp ult <16 x i32> <i32 16,
; CHECK: then:
; CHECK: sext <16 x i1> [[LOW]]
; CHECK: br i1
; CHECK: load i32
; CHECK: sext <16 x i1> [[HIGH]]
; CHECK: br i1
; CHECK: load i32
define spir_kernel void @broadcastInEachVector(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %half = lshr i32 %lane, 4
  %i = zext i32 %half to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="32,1,1" }
