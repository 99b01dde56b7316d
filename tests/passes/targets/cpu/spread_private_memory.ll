; RUN: %opt -passes=chip-spread-private-memory | %check

target datalayout = "e-i64:64-G1"

; All accesses have one size, so the lanes' elements are interleaved. With a barrier, each of the
; four resident gangs has its own 640 bytes.
; CHECK-LABEL: @interleaved(
; CHECK: [[ALL:%.*]] = alloca [2560 x i8], align 64
; CHECK: [[GANG:%.*]] = zext i32 %gang to i64
; CHECK: [[GANG_OFFSET:%.*]] = mul i64 [[GANG]], 640
; CHECK: [[GANGS_PART:%.*]] = getelementptr i8, ptr [[ALL]], i64 [[GANG_OFFSET]]
; CHECK: @__chip_lane_id_v1()
; CHECK: [[LANE_OFFSET:%.*]] = mul i64 %{{.*}}, 4
; CHECK: [[OWN:%.*]] = getelementptr i8, ptr [[GANGS_PART]], i64 [[LANE_OFFSET]]
; CHECK: [[SCALED:%.*]] = mul i64 %offset, 16
; CHECK: %at = getelementptr i8, ptr [[OWN]], i64 [[SCALED]]
; CHECK: store i32 1, ptr [[OWN]], align 4
define spir_kernel void @interleaved(i64 %offset) "chip-gang"="16,1,4" {
  %array = alloca [10 x i32], align 8
  %gang = call i32 @__chip_gang_index()
  %at = getelementptr i8, ptr %array, i64 %offset
  store i32 1, ptr %array, align 8
  %x = load float, ptr %at, align 4
  ret void
}

; CHECK-LABEL: @choiceWithinArray(
; CHECK: mul i64 %{{.*}}, 4
; CHECK: %second = getelementptr i8, ptr %{{.*}}, i64 64
define void @choiceWithinArray(i1 %which) #0 {
  %array = alloca [10 x i32]
  %second = getelementptr i8, ptr %array, i64 4
  %chosen = select i1 %which, ptr %array, ptr %second
  store i32 1, ptr %chosen
  ret void
}

; In each of the rest, a lane gets a contiguous copy of the variable.

; CHECK-LABEL: @twoSizes(
; CHECK: alloca [640 x i8]
; CHECK: mul i64 %{{.*}}, 40
; CHECK: %at = getelementptr i8, ptr %{{.*}}, i64 %offset
define void @twoSizes(i64 %offset) #0 {
  %array = alloca [10 x i32]
  %at = getelementptr i8, ptr %array, i64 %offset
  store i32 1, ptr %array
  %x = load i8, ptr %at
  ret void
}

; CHECK-LABEL: @unaligned(
; CHECK: mul i64 %{{.*}}, 40
define void @unaligned() #0 {
  %array = alloca [10 x i32]
  store i32 1, ptr %array, align 1
  ret void
}

; CHECK-LABEL: @addressStored(
; CHECK: mul i64 %{{.*}}, 40
define void @addressStored(ptr addrspace(1) %p) #0 {
  %array = alloca [5 x i64]
  store ptr %array, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @addressPassed(
; CHECK: mul i64 %{{.*}}, 40
define void @addressPassed() #0 {
  %array = alloca [10 x i32]
  store i32 1, ptr %array
  call void @choiceWithOther(ptr %array, i1 true)
  ret void
}

; CHECK-LABEL: @choiceWithOther(
; CHECK: mul i64 %{{.*}}, 40
define void @choiceWithOther(ptr %other, i1 %which) #0 {
  %array = alloca [10 x i32]
  %chosen = select i1 %which, ptr %array, ptr %other
  store i32 1, ptr %chosen
  ret void
}

; Each copy keeps the variable's alignment.
; CHECK-LABEL: @overAligned(
; CHECK: alloca [2048 x i8], align 128
; CHECK: mul i64 %{{.*}}, 128
define void @overAligned(ptr addrspace(1) %p) #0 {
  %array = alloca [10 x i32], align 128
  store ptr %array, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @withoutGang(
; CHECK-NEXT: %array = alloca [10 x i32]
define void @withoutGang() {
  %array = alloca [10 x i32]
  ret void
}

declare i32 @__chip_gang_index()

attributes #0 = { "chip-gang"="16,1,1" }
