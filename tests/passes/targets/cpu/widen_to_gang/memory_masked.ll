; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; Under a divergent branch, an inactive lane must not touch memory.

; CHECK-LABEL: @contiguous(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: [[X:%.*]] = call <4 x float> @llvm.masked.load.v4f32.p1({{.*}} [[MASK]], <4 x float> zeroinitializer)
; CHECK: call void @llvm.masked.store.v4f32.p1(<4 x float> [[X]], {{.*}} [[MASK]])
define spir_kernel void @contiguous(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %x = load float, ptr addrspace(1) %at
  store float %x, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; The mask is reversed along with the elements.
; CHECK-LABEL: @backwards(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: [[REVERSED:%.*]] = shufflevector <4 x i1> [[MASK]], {{.*}} <i32 3, i32 2, i32 1, i32 0>
; CHECK: call void @llvm.masked.store.v4i32.p1(<4 x i32> <i32 3, i32 2, i32 1, i32 0>, {{.*}} [[REVERSED]])
define spir_kernel void @backwards(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, -4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  store i32 %lane, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; A block runs only if some lane is active, so a uniform access needs no mask.
; CHECK-LABEL: @uniform(
; CHECK: then:
; CHECK-NEXT: %x = load i32, ptr addrspace(1) %p
; CHECK-NEXT: store i32 %x, ptr addrspace(1) %p
define spir_kernel void @uniform(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %x = load i32, ptr addrspace(1) %p
  store i32 %x, ptr addrspace(1) %p
  br label %join
join:
  ret void
}

; The value comes from the first active lane, which need not be lane 0.
; CHECK-LABEL: @uniformAddress(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: then:
; CHECK: sext <4 x i1> [[MASK]]
; CHECK: [[LANE:%.*]] = call i32 @llvm.cttz.i32(i32 %
; CHECK: [[X:%.*]] = extractelement <4 x i32> {{.*}}, i32 [[LANE]]
; CHECK-NEXT: store i32 [[X]], ptr addrspace(1) %p
define spir_kernel void @uniformAddress(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  store i32 %lane, ptr addrspace(1) %p
  br label %join
join:
  ret void
}

; Scalar accesses cannot be masked, so a wide stride becomes a gather or a scatter.
; CHECK-LABEL: @strided(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: [[FROM:%.*]] = add <4 x i64> %{{.*}}, <i64 0, i64 20, i64 40, i64 60>
; CHECK: [[POINTERS:%.*]] = inttoptr <4 x i64> [[FROM]] to <4 x ptr addrspace(1)>
; CHECK: [[X:%.*]] = call <4 x i32> @llvm.masked.gather.{{.*}} [[POINTERS]], {{.*}} [[MASK]],
; CHECK: call void @llvm.masked.scatter.{{.*}}(<4 x i32> [[X]], {{.*}} [[MASK]])
define spir_kernel void @strided(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 20
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %x = load i32, ptr addrspace(1) %at
  store i32 %x, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; Lane 0 computes the vector's address even when it is inactive, so that must not be poison.
; CHECK-LABEL: @inactiveFirstLane(
; CHECK: %offset = mul i64 %i, 4
; CHECK-NEXT: %at = getelementptr i8,
define spir_kernel void @inactiveFirstLane(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %i = zext i32 %lane to i64
  %offset = mul nuw nsw i64 %i, 4
  %at = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %offset
  store i32 0, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
