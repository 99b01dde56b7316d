; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; A warp passes two vectors for each divergent argument and for the mask, and gets two back.

; CHECK-LABEL: define spir_kernel void @k(
; CHECK: [[LOW:%.*]] = load <16 x i32>
; CHECK: [[HIGH:%.*]] = load <16 x i32>
; CHECK: [[LOW_MASK:%.*]] = icmp ult <16 x i32>
; CHECK: [[HIGH_MASK:%.*]] = icmp ult <16 x i32>
; CHECK: [[BOTH:%.*]] = call { <16 x i32>, <16 x i32> } @f(<16 x i32> [[LOW]], <16 x i32> [[HIGH]], i32 0, <16 x i1> [[LOW_MASK]], <16 x i1> [[HIGH_MASK]])
; CHECK: [[FIRST:%.*]] = extractvalue {{.*}} [[BOTH]], 0
; CHECK: [[SECOND:%.*]] = extractvalue {{.*}} [[BOTH]], 1
; CHECK: @llvm.masked.store{{.*}}(<16 x i32> [[FIRST]], {{.*}} [[LOW_MASK]])
; CHECK: @llvm.masked.store{{.*}}(<16 x i32> [[SECOND]], {{.*}} [[HIGH_MASK]])
define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %y = call i32 @f(i32 %x, i32 %lane)
  store i32 %y, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; CHECK-LABEL: define internal { <16 x i32>, <16 x i32> } @f(<16 x i32> %0, <16 x i32> %1, i32 %2, <16 x i1> %3, <16 x i1> %4)
; CHECK: [[LOW_LANES:%.*]] = add <16 x i32> %{{.*}}, <i32 0, i32 1,
; CHECK: [[HIGH_LANES:%.*]] = add <16 x i32> %{{.*}}, <i32 16, i32 17,
; CHECK: [[LOW:%.*]] = mul <16 x i32> %0, [[LOW_LANES]]
; CHECK: [[HIGH:%.*]] = mul <16 x i32> %1, [[HIGH_LANES]]
; CHECK: insertvalue {{.*}} [[LOW]], 0
; CHECK: [[BOTH:%.*]] = insertvalue {{.*}} [[HIGH]], 1
; CHECK: ret {{.*}} [[BOTH]]
define internal i32 @f(i32 %divergent, i32 %linear) #0 {
  %product = mul i32 %divergent, %linear
  ret i32 %product
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="32,1,1" }
