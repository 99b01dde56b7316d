; RUN: %opt -passes=chip-schedule-lanes | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @callsMeet(
; CHECK: dispatch:
; CHECK-NEXT: switch
define spir_kernel void @callsMeet(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %lane = and i64 %t, 31
  %side = icmp ult i64 %lane, 16
  br i1 %side, label %first, label %second
first:
  call i32 @__chip_shuffle_v1(i32 -1, i32 %x, i32 1)
  ret void
second:
  call i32 @__chip_shuffle_v1(i32 -1, i32 %x, i32 2)
  ret void
}

; CHECK-LABEL: @wholeWarpsBranch(
; CHECK-NOT: dispatch
define spir_kernel void @wholeWarpsBranch(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %lane = and i64 %t, 31
  %side = icmp ult i64 %t, 64
  br i1 %side, label %first, label %second
first:
  call i32 @__chip_shuffle_v1(i32 -1, i32 %x, i32 1)
  ret void
second:
  call i32 @__chip_shuffle_v1(i32 -1, i32 %x, i32 2)
  ret void
}

; CHECK-LABEL: @masksFitTheSides(
; CHECK-NOT: dispatch
define spir_kernel void @masksFitTheSides(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %lane = and i64 %t, 31
  %side = icmp ult i64 %lane, 16
  br i1 %side, label %first, label %second
first:
  call i32 @__chip_shuffle_v1(i32 65535, i32 %x, i32 1)
  ret void
second:
  call i32 @__chip_shuffle_v1(i32 -65536, i32 %x, i32 2)
  ret void
}

; CHECK-LABEL: @tilesLoop(
; CHECK-NOT: dispatch
define spir_kernel void @tilesLoop(i64 %n) {
entry:
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %lane = call i32 @__chip_lane_id_v1()
  %first = and i32 %lane, 24
  %mask = shl i32 255, %first
  %tile = lshr i64 %t, 3
  br label %loop
loop:
  %row = phi i64 [ %tile, %entry ], [ %next, %latch ]
  %works = icmp ult i64 %row, 7
  br i1 %works, label %work, label %latch
work:
  call i32 @__chip_shuffle_v1(i32 %mask, i32 1, i32 %first)
  br label %latch
latch:
  %next = add i64 %row, 32
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; A lane that writes only its own column of flags releases no other lane.
; CHECK-LABEL: @ownColumn(
; CHECK-NOT: dispatch
define spir_kernel void @ownColumn(ptr addrspace(1) %flags, i64 %row) {
entry:
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %b = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %theirs = getelementptr [128 x i32], ptr addrspace(1) %flags, i64 %row, i64 %t
  %column = add i64 %t, 0
  %mine = getelementptr [128 x i32], ptr addrspace(1) %flags, i64 %b, i64 %column
  br label %spin
spin:
  %flag = load volatile i32, ptr addrspace(1) %theirs
  %isClear = icmp eq i32 %flag, 0
  br i1 %isClear, label %spin, label %release
release:
  store volatile i32 1, ptr addrspace(1) %mine
  ret void
}

; CHECK-LABEL: @nextColumn(
; CHECK: dispatch
define spir_kernel void @nextColumn(ptr addrspace(1) %flags, i64 %row) {
entry:
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %b = call spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %theirs = getelementptr [128 x i32], ptr addrspace(1) %flags, i64 %row, i64 %t
  %column = add i64 %t, 1
  %mine = getelementptr [128 x i32], ptr addrspace(1) %flags, i64 %b, i64 %column
  br label %spin
spin:
  %flag = load volatile i32, ptr addrspace(1) %theirs
  %isClear = icmp eq i32 %flag, 0
  br i1 %isClear, label %spin, label %release
release:
  store volatile i32 1, ptr addrspace(1) %mine
  ret void
}

declare spir_func i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32) memory(none)
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare i32 @__chip_lane_id_v1() memory(none)
declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
