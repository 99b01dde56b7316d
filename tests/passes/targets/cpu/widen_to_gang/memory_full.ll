; RUN: %opt -passes=chip-widen-to-gang | %check --implicit-check-not='{{gather|scatter|llvm.masked}}'

target datalayout = "e-i64:64-G1"

; Every lane is active, and addresses are linear in the lane: no access needs a mask or a gather.

; CHECK-LABEL: @uniform(
; CHECK-NEXT: %x = load i32, ptr addrspace(1) %p
; CHECK-NEXT: store i32 %x, ptr addrspace(1) %q
; CHECK-NEXT: ret void
define spir_kernel void @uniform(ptr addrspace(1) %p, ptr addrspace(1) %q) #0 {
  %x = load i32, ptr addrspace(1) %p
  store i32 %x, ptr addrspace(1) %q
  ret void
}

; Lanes that store different values to one address race, so the first lane's value is stored.
; CHECK-LABEL: @uniformAddress(
; CHECK: [[LANE:%.*]] = call i32 @llvm.cttz.i32(
; CHECK: [[X:%.*]] = extractelement <4 x i32> <i32 0, i32 1, i32 2, i32 3>, i32 [[LANE]]
; CHECK-NEXT: store i32 [[X]], ptr addrspace(1) %p
define spir_kernel void @uniformAddress(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  store i32 %lane, ptr addrspace(1) %p
  ret void
}

; The vector has only its element's alignment, whatever the scalar access claimed.
; CHECK-LABEL: @contiguous(
; CHECK: [[X:%.*]] = load <4 x float>, ptr addrspace(1) %{{.*}}, align 4
; CHECK: store <4 x float> [[X]], ptr addrspace(1) %{{.*}}, align 4
define spir_kernel void @contiguous(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at, align 4
  store float %x, ptr addrspace(1) %at, align 16
  ret void
}

; CHECK-LABEL: @unaligned(
; CHECK: load <4 x i64>, ptr addrspace(1) %{{.*}}, align 1
define spir_kernel void @unaligned(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i64, ptr addrspace(1) %at, align 1
  ret void
}

; Pointers are held as 64-bit integers.
; CHECK-LABEL: @pointers(
; CHECK: [[X:%.*]] = load <4 x i64>
; CHECK: store <4 x i64> [[X]]
define spir_kernel void @pointers(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load ptr addrspace(1), ptr addrspace(1) %at
  store ptr addrspace(1) %x, ptr addrspace(1) %at
  ret void
}

; The access starts at the last lane's address, and the elements are reversed.
; CHECK-LABEL: @backwards(
; CHECK: [[FROM:%.*]] = getelementptr i8, ptr addrspace(1) %{{.*}}, i64 -12
; CHECK: [[RAW:%.*]] = load <4 x i32>, ptr addrspace(1) [[FROM]]
; CHECK: [[X:%.*]] = shufflevector <4 x i32> [[RAW]], {{.*}} <i32 3, i32 2, i32 1, i32 0>
; CHECK-DAG: [[TO:%.*]] = getelementptr i8, ptr addrspace(1) %{{.*}}, i64 -12
; CHECK-DAG: [[BACK:%.*]] = shufflevector <4 x i32> [[X]], {{.*}} <i32 3, i32 2, i32 1, i32 0>
; CHECK: store <4 x i32> [[BACK]], ptr addrspace(1) [[TO]]
define spir_kernel void @backwards(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, -4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  store i32 %x, ptr addrspace(1) %at
  ret void
}

; A stride of more than four elements takes a scalar access for each lane, at constant offsets.
; CHECK-LABEL: @stridedLoad(
; CHECK: load i32
; CHECK: [[SECOND:%.*]] = getelementptr i8, ptr addrspace(1) %{{.*}}, i64 20
; CHECK-NEXT: [[X:%.*]] = load i32, ptr addrspace(1) [[SECOND]]
; CHECK-NEXT: insertelement <4 x i32> %{{.*}}, i32 [[X]], i64 1
; CHECK: i64 40
; CHECK: i64 60
; CHECK-NEXT: load i32
; CHECK-NOT: load
define spir_kernel void @stridedLoad(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 20
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; So does a stride that is not a whole number of elements.
; CHECK-LABEL: @stridedStore(
; CHECK: store i32 0,
; CHECK: i64 6
; CHECK-NEXT: store i32 1,
; CHECK: i64 12
; CHECK-NEXT: store i32 2,
; CHECK: i64 18
; CHECK-NEXT: store i32 3,
define spir_kernel void @stridedStore(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 6
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  store i32 %lane, ptr addrspace(1) %at, align 2
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
