; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; These addresses are linear unless the index wraps between the vector's first lane and its last.
; A scalar test chooses between the vector access and a gather.

; CHECK-LABEL: @signExtended(
; CHECK: [[LAST:%.*]] = add i32 [[FIRST:%.*]], 3
; CHECK: [[HOLDS:%.*]] = icmp sle i32 [[FIRST]], [[LAST]]
; CHECK: br i1 [[HOLDS]], label %[[FAST:.*]], label %[[SLOW:.*]]
; CHECK: [[FAST]]:
; CHECK-NEXT: [[VECTOR:%.*]] = load <4 x i32>
; CHECK: [[SLOW]]:
; CHECK: [[GATHERED:%.*]] = call <4 x i32> @llvm.masked.gather
; CHECK: phi <4 x i32> [ [[VECTOR]], %[[FAST]] ], [ [[GATHERED]], %[[SLOW]] ]
define spir_kernel void @signExtended(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %i = sext i32 %thread to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @zeroExtended(
; CHECK: [[HOLDS:%.*]] = icmp ule i32
; CHECK: br i1 [[HOLDS]]
; CHECK: store <4 x i32>
; CHECK: call void @llvm.masked.scatter
define spir_kernel void @zeroExtended(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %i = zext i32 %thread to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  store i32 %lane, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @descending(
; CHECK: [[LAST:%.*]] = add i32 [[FIRST:%.*]], -3
; CHECK: [[HOLDS:%.*]] = icmp sge i32 [[FIRST]], [[LAST]]
; CHECK: br i1 [[HOLDS]]
; CHECK: load <4 x i32>
; CHECK-NEXT: shufflevector {{.*}} <i32 3, i32 2, i32 1, i32 0>
define spir_kernel void @descending(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = sub i32 %n, %thread
  %i = sext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; A column is contiguous while the first lane and the last are in one row.
; CHECK-LABEL: @remainder(
; CHECK-COUNT-2: udiv i32 %{{.*}}, %n
; CHECK-NEXT: icmp eq i32
; CHECK: br i1
; CHECK: load <4 x i32>
; CHECK: @llvm.masked.gather
define spir_kernel void @remainder(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = urem i32 %thread, %n
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; The row is then uniform, so one element is loaded and broadcast.
; CHECK-LABEL: @quotient(
; CHECK-COUNT-3: sdiv i32 %{{.*}}, %n
; CHECK: br i1
; CHECK: [[X:%.*]] = load i32
; CHECK-NEXT: insertelement <4 x i32> poison, i32 [[X]]
; CHECK: @llvm.masked.gather
define spir_kernel void @quotient(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = sdiv i32 %thread, %n
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @lowBits(
; CHECK-COUNT-2: or i32 %{{.*}}, 255
; CHECK: br i1
; CHECK: load <4 x i32>
; CHECK: @llvm.masked.gather
define spir_kernel void @lowBits(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = and i32 %thread, 255
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @highBits(
; CHECK-COUNT-3: lshr i32 %{{.*}}, 5
; CHECK: br i1
; CHECK: load i32
; CHECK: @llvm.masked.gather
define spir_kernel void @highBits(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = lshr i32 %thread, 5
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @exactShift(
; CHECK: icmp sle i32
; CHECK: br i1
; CHECK: load <4 x i32>
; CHECK: @llvm.masked.gather
define spir_kernel void @exactShift(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %scaled = shl i32 %thread, 2
  %index = ashr i32 %scaled, 2
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; An inactive first lane could divide by zero.
; CHECK-LABEL: @divergentDivisor(
; CHECK-NOT: {{udiv i32|br i1}}
; CHECK: @gather
define spir_kernel void @divergentDivisor(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = udiv i32 %n, %thread
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @scatteredBits(
; CHECK-NOT: br i1
; CHECK: @gather
define spir_kernel void @scatteredBits(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = and i32 %thread, 5
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  ret void
}

; Lanes would store different values to the one address.
; CHECK-LABEL: @storeToQuotient(
; CHECK-NOT: br i1
; CHECK: @llvm.masked.scatter
define spir_kernel void @storeToQuotient(ptr addrspace(1) %p, i32 %first, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %thread = add i32 %first, %lane
  %index = udiv i32 %thread, %n
  %i = zext i32 %index to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  store i32 %lane, ptr addrspace(1) %at
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
