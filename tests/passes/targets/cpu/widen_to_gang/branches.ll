; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; A uniform branch stays, needs no mask, and keeps a uniform phi uniform.
; CHECK-LABEL: @uniform(
; CHECK: br i1 %which, label %then, label %join
; CHECK: store <4 x i32>
; CHECK: %x = phi i32 [ 1, %entry ], [ 2, %then ]
; CHECK-NOT: select
define spir_kernel void @uniform(ptr addrspace(1) %p, i1 %which) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  br i1 %which, label %then, label %join
then:
  store i32 0, ptr addrspace(1) %at
  br label %join
join:
  %x = phi i32 [ 1, %entry ], [ 2, %then ]
  ret void
}

; CHECK-LABEL: @uniformWithDivergentPhi(
; CHECK: phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %then ], [ zeroinitializer, %entry ]
define spir_kernel void @uniformWithDivergentPhi(i1 %which) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  br i1 %which, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ 0, %entry ], [ %lane, %then ]
  ret void
}

; The gang enters if any lane does. At the join the phi blends, and all lanes are active again.
; CHECK-LABEL: @divergent(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: [[BYTES:%.*]] = sext <4 x i1> [[MASK]] to <4 x i8>
; CHECK: [[PADDED:%.*]] = shufflevector <4 x i8> [[BYTES]], <4 x i8> zeroinitializer, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 4,
; CHECK: [[BITS:%.*]] = call i32 @llvm.x86.sse2.pmovmskb.128(<16 x i8> [[PADDED]])
; CHECK: [[ANY:%.*]] = icmp ne i32 [[BITS]], 0
; CHECK: br i1 [[ANY]], label %then, label %join
; CHECK: then:
; CHECK: [[BLEND:%.*]] = select <4 x i1> [[MASK]], <4 x i32> %{{.*}}, <4 x i32> zeroinitializer
; CHECK: join:
; CHECK-NEXT: [[X:%.*]] = phi <4 x i32> [ [[BLEND]], %then ], [ {{.*}}, %entry ]
; CHECK: store <4 x i32> [[X]]
define spir_kernel void @divergent(ptr addrspace(1) %p, i32 %n) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ 0, %entry ], [ %n, %then ]
  store i32 %x, ptr addrspace(1) %at
  ret void
}

; The lanes that skipped have no use for the value, so there is nothing to blend.
; CHECK-LABEL: @undefinedIfSkipped(
; CHECK-NOT: select
; CHECK: %x = phi i32 [ undef, %entry ], [ %n, %then ]
define spir_kernel void @undefinedIfSkipped(i32 %n) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ undef, %entry ], [ %n, %then ]
  ret void
}

; The inner mask is a select and not an `and`: an inactive lane's condition may be poison.
; CHECK-LABEL: @nested(
; CHECK: [[OUTER:%.*]] = icmp ult <4 x i32>
; CHECK: [[CONDITION:%.*]] = icmp ugt <4 x i32>
; CHECK: [[INNER:%.*]] = select <4 x i1> [[OUTER]], <4 x i1> [[CONDITION]], <4 x i1> zeroinitializer
; CHECK: inner:
; CHECK: @llvm.masked.store{{.*}} [[INNER]])
; CHECK: innerJoin:
; CHECK: @llvm.masked.store{{.*}} [[OUTER]])
define spir_kernel void @nested(ptr addrspace(1) %p, i32 %m, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %above = icmp ugt i32 %lane, %m
  br i1 %above, label %inner, label %innerJoin
inner:
  store i32 1, ptr addrspace(1) %at
  br label %innerJoin
innerJoin:
  store i32 2, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; CHECK-LABEL: @uniformInDivergent(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: br i1 %which, label %inner, label %innerJoin
; CHECK: @llvm.masked.store{{.*}} [[MASK]])
define spir_kernel void @uniformInDivergent(ptr addrspace(1) %p, i1 %which, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  br i1 %which, label %inner, label %innerJoin
inner:
  store i32 1, ptr addrspace(1) %at
  br label %innerJoin
innerJoin:
  br label %join
join:
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
