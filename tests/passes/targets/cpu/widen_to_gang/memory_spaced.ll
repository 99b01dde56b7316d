; RUN: %opt -passes=chip-widen-to-gang | %check --implicit-check-not='{{gather|scatter}}'

target datalayout = "e-i64:64-G1"

; A member of a small struct is accessed by whole vectors. The other members may lie past the end of
; the array, or belong to another thread. So a load stops at its last element, and a store has masks.

; CHECK-LABEL: @loadTwoMembers(
; CHECK: getelementptr i8, ptr addrspace(1) %at, i64 0
; CHECK: getelementptr i8, ptr addrspace(1) %{{.*}}, i64 16
; CHECK: getelementptr i8, ptr addrspace(1) %{{.*}}, i64 -4
; CHECK: shufflevector {{.*}} <i32 5, i32 7, i32 2, i32 3>
; CHECK: getelementptr i8, ptr addrspace(1) %{{.*}}, i64 12
define spir_kernel void @loadTwoMembers(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %next = getelementptr i8, ptr addrspace(1) %at, i64 4
  %x = load i32, ptr addrspace(1) %at
  %y = load i32, ptr addrspace(1) %next
  ret void
}

; CHECK-LABEL: @loadEverySecond(
; CHECK: [[LOW:%.*]] = load <4 x i32>
; CHECK: [[HALF:%.*]] = shufflevector {{.*}} [[LOW]], <4 x i32> <i32 4, i32 6, i32 2, i32 3>
; CHECK: getelementptr i8, ptr addrspace(1) %{{.*}}, i64 12
; CHECK: [[HIGH:%.*]] = load <4 x i32>
; CHECK: shufflevector <4 x i32> [[HALF]], <4 x i32> [[HIGH]], <4 x i32> <i32 0, i32 1, i32 5, i32 7>
define spir_kernel void @loadEverySecond(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @storeEveryThird(
; CHECK: @llvm.masked.store{{.*}}(<4 x i32> <i32 0, i32 0, i32 0, i32 1>, {{.*}} <i1 true, i1 false, i1 false, i1 true>)
; CHECK: i64 16
; CHECK: @llvm.masked.store{{.*}}(<4 x i32> <i32 0, i32 0, i32 2, i32 0>, {{.*}} <i1 false, i1 false, i1 true, i1 false>)
; CHECK: i64 32
; CHECK: @llvm.masked.store{{.*}}(<4 x i32> <i32 0, i32 3, i32 0, i32 0>, {{.*}} <i1 false, i1 true, i1 false, i1 false>)
; CHECK-NEXT: ret void
define spir_kernel void @storeEveryThird(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 12
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  store i32 %lane, ptr addrspace(1) %at
  ret void
}

; Each vector gets its own lanes' part of the branch's mask.
; CHECK-LABEL: @maskedEveryFourth(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: [[FIRST:%.*]] = shufflevector <4 x i1> [[MASK]], <4 x i1> zeroinitializer, <4 x i32> <i32 0, i32 4, i32 4, i32 4>
; CHECK: @llvm.masked.load{{.*}} [[FIRST]],
; CHECK: [[LAST:%.*]] = shufflevector <4 x i1> [[MASK]], <4 x i1> zeroinitializer, <4 x i32> <i32 3, i32 4, i32 4, i32 4>
; CHECK: @llvm.masked.load{{.*}} [[LAST]],
define spir_kernel void @maskedEveryFourth(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 16
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %x = load float, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
