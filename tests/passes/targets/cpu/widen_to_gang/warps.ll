; RUN: %opt -passes=chip-widen-to-gang | %check --implicit-check-not='call {{.*}}@__chip_'

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @constantSources(
; CHECK: [[LOW:%.*]] = load <16 x i32>
; CHECK: [[HIGH:%.*]] = load <16 x i32>
; CHECK: shufflevector <16 x i32> [[LOW]], <16 x i32> [[HIGH]], <16 x i32> <i32 16, i32 17,
; CHECK: shufflevector <16 x i32> [[LOW]], <16 x i32> [[HIGH]], <16 x i32> <i32 0, i32 1,
define spir_kernel void @constantSources(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %source = xor i32 %lane, 16
  %y = call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 %source)
  ret void
}

; CHECK-LABEL: @relative(
; CHECK: shufflevector {{.*}} <i32 31, i32 0, i32 1,
; CHECK: shufflevector {{.*}} <i32 15, i32 16, i32 17,
define spir_kernel void @relative(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %y = call i32 @__chip_shuffle_by_v1(i32 0, i32 %x, i32 -1)
  ret void
}

; Both vectors are permuted, and each lane takes the one that holds its source.
; CHECK-LABEL: @variableSources(
; CHECK: [[LOW:%.*]] = load <16 x i32>
; CHECK: [[HIGH:%.*]] = load <16 x i32>
; CHECK: [[SOURCES:%.*]] = and <16 x i32> [[LOW]], {{.*}}i32 31
; CHECK: [[WITHIN:%.*]] = and <16 x i32> [[SOURCES]], {{.*}}i32 15
; CHECK-DAG: [[IS_LOW:%.*]] = icmp eq <16 x i32> [[WITHIN]], [[SOURCES]]
; CHECK-DAG: extractelement <16 x i32> [[LOW]], i32 %
; CHECK-DAG: extractelement <16 x i32> [[HIGH]], i32 %
; CHECK: select <16 x i1> [[IS_LOW]]
define spir_kernel void @variableSources(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %y = call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 %x)
  ret void
}

; A uniform source gives a uniform result.
; CHECK-LABEL: @broadcast(
; CHECK: [[SOURCE:%.*]] = and i32 %n, 31
; CHECK: icmp ult i32 [[SOURCE]], 16
; CHECK: [[Y:%.*]] = extractelement <16 x i32>
; CHECK-NEXT: store i32 [[Y]], ptr addrspace(1) %p
define spir_kernel void @broadcast(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %y = call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 %n)
  store i32 %y, ptr addrspace(1) %p
  ret void
}

; A shuffle reads zero from an inactive lane.
; CHECK-LABEL: @inactiveSources(
; CHECK: [[LOW_MASK:%.*]] = icmp ult <16 x i32> <i32 0,
; CHECK: [[HIGH_MASK:%.*]] = icmp ult <16 x i32> <i32 16,
; CHECK: [[LOW:%.*]] = select <16 x i1> [[LOW_MASK]], {{.*}} zeroinitializer
; CHECK: [[HIGH:%.*]] = select <16 x i1> [[HIGH_MASK]], {{.*}} zeroinitializer
; CHECK: shufflevector <16 x i32> [[LOW]], <16 x i32> [[HIGH]]
define spir_kernel void @inactiveSources(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %y = call i32 @__chip_shuffle_by_v1(i32 0, i32 %x, i32 1)
  br label %join
join:
  ret void
}

; Each vector gives half of the result, which is uniform.
; CHECK-LABEL: @ballot(
; CHECK-COUNT-2: icmp ne <16 x i32>
; CHECK: [[HIGH:%.*]] = call i32 @llvm.x86.sse2.pmovmskb.128
; CHECK-DAG: [[SHIFTED:%.*]] = shl i32 [[HIGH]], 16
; CHECK-DAG: [[LOW:%.*]] = call i32 @llvm.x86.sse2.pmovmskb.128
; CHECK: or i32 [[SHIFTED]], [[LOW]]
; CHECK: store i32 %{{.*}}, ptr addrspace(1) %p
define spir_kernel void @ballot(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %below = icmp ult i32 %lane, %n
  %vote = zext i1 %below to i32
  %votes = call i32 @__chip_ballot_v1(i32 0, i32 %vote)
  store i32 %votes, ptr addrspace(1) %p
  ret void
}

; An inactive lane does not vote.
; CHECK-LABEL: @divergentBallot(
; CHECK: [[MASK:%.*]] = icmp ult <16 x i32> <i32 0,
; CHECK: then:
; CHECK: [[YES:%.*]] = icmp ne <16 x i32>
; CHECK: [[VOTES:%.*]] = select <16 x i1> [[MASK]], <16 x i1> [[YES]], <16 x i1> zeroinitializer
; CHECK: sext <16 x i1> [[VOTES]]
define spir_kernel void @divergentBallot(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %votes = call i32 @__chip_ballot_v1(i32 0, i32 %x)
  br label %join
join:
  ret void
}

; Each lane applies its own member mask to the one result.
; CHECK-LABEL: @memberMasks(
; CHECK: [[MEMBERS:%.*]] = load <16 x i32>
; CHECK: and <16 x i32> %{{.*}}, [[MEMBERS]]
; CHECK-COUNT-2: store <16 x i32>
define spir_kernel void @memberMasks(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %votes = call i32 @__chip_ballot_v1(i32 %x, i32 %x)
  store i32 %votes, ptr addrspace(1) %at
  ret void
}

; The lanes run in lockstep already.
; CHECK-LABEL: @syncWarp(
; CHECK-NEXT: ret void
define spir_kernel void @syncWarp() #0 {
  call void @__chip_sync_warp_v1(i32 0)
  ret void
}

declare i32 @__chip_shuffle_v1(i32, i32, i32)
declare i32 @__chip_shuffle_by_v1(i32, i32, i32)
declare i32 @__chip_ballot_v1(i32, i32)
declare void @__chip_sync_warp_v1(i32)
declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="32,1,1" }
