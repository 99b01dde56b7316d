; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; The counter stays uniform, the pointer stays linear, and the sum becomes a vector.
; CHECK-LABEL: @uniformTripCount(
; CHECK: loop:
; CHECK-DAG: [[SUM:%.*]] = phi <4 x i32>
; CHECK-DAG: %count = phi i32
; CHECK-DAG: %from = phi ptr addrspace(1)
; CHECK: [[X:%.*]] = load <4 x i32>
; CHECK: add <4 x i32> [[SUM]], [[X]]
; CHECK: br i1 %done, label %exit, label %loop
; CHECK-NOT: select
define spir_kernel void @uniformTripCount(ptr addrspace(1) %p, i32 %n) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = phi ptr addrspace(1) [ %at, %entry ], [ %further, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %x = load i32, ptr addrspace(1) %from
  %more = add i32 %sum, %x
  %further = getelementptr i8, ptr addrspace(1) %from, i64 1024
  %next = add i32 %count, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %total = phi i32 [ %more, %loop ]
  store i32 %total, ptr addrspace(1) %at
  ret void
}

; The gang iterates while any lane does, under a mask that shrinks. The counter is uniform in the
; loop, but each lane leaves with its value from that lane's last iteration.
; CHECK-LABEL: @divergentTripCount(
; CHECK: loop:
; CHECK-NEXT: [[EARLIER:%.*]] = phi <4 x i32> [ [[LATEST:%[0-9]+]], %loop ]
; CHECK-NEXT: [[MASK:%.*]] = phi <4 x i1> [ [[STAYING:%[0-9]+]], %loop ], [ {{.*}}true{{.*}}, %entry ]
; CHECK-NEXT: %count = phi i32
; CHECK: @llvm.masked.store{{.*}} [[MASK]])
; CHECK: [[DONE:%.*]] = icmp ugt <4 x i32>
; CHECK: [[AGAIN:%.*]] = xor <4 x i1> [[DONE]],
; CHECK: [[STAYING]] = select <4 x i1> [[MASK]], <4 x i1> [[AGAIN]], <4 x i1> zeroinitializer
; CHECK: [[LATEST]] = select <4 x i1> [[MASK]], <4 x i32> %{{.*}}, <4 x i32> [[EARLIER]]
; CHECK: sext <4 x i1> [[STAYING]]
; CHECK: [[NONE:%.*]] = xor i1
; CHECK: br i1 [[NONE]], label %exit, label %loop
; CHECK: [[LAST:%.*]] = phi <4 x i32> [ [[LATEST]], %loop ]
; CHECK: store <4 x i32> [[LAST]]
define spir_kernel void @divergentTripCount(ptr addrspace(1) %p) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %count, ptr addrspace(1) %at
  %next = add i32 %count, 1
  %done = icmp ugt i32 %next, %lane
  br i1 %done, label %exit, label %loop
exit:
  %last = phi i32 [ %next, %loop ]
  store i32 %last, ptr addrspace(1) %at
  ret void
}

; The loop starts with the branch's mask, and its exit has that mask again.
; CHECK-LABEL: @loopInBranch(
; CHECK: [[OUTER:%.*]] = icmp ult <4 x i32>
; CHECK: loop:
; CHECK-NEXT: phi <4 x i1> [ %{{.*}}, %loop ], [ [[OUTER]], %then ]
; CHECK: exit:
; CHECK: @llvm.masked.store{{.*}} [[OUTER]])
define spir_kernel void @loopInBranch(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  br label %loop
loop:
  %count = phi i32 [ 0, %then ], [ %next, %loop ]
  %next = add i32 %count, 1
  %done = icmp ugt i32 %next, %lane
  br i1 %done, label %exit, label %loop
exit:
  store i32 1, ptr addrspace(1) %at
  br label %join
join:
  ret void
}

; The value enters the loop uniform, and the back edge makes it divergent.
; CHECK-LABEL: @strideChanges(
; CHECK: [[X:%.*]] = phi <4 x i32>
; CHECK: add <4 x i32> [[X]], <i32 0, i32 1, i32 2, i32 3>
define spir_kernel void @strideChanges(i1 %done) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  br label %loop
loop:
  %x = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %x, %lane
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
