; RUN: %opt -passes=chip-number-threads | %check --implicit-check-not='call {{.*}}BuiltIn{{Local|WorkgroupSize}}'

target datalayout = "e-i64:64-G1"

; A gang that fits a row has one y and z, and an x that is linear in the lane. The masks show the
; later stages that the width and the first x are multiples of 16.
; CHECK-LABEL: @inOneRow(
; CHECK-SAME: ptr addrspace(1) %0, i32 %1, i32 %2, i32 %3)
; CHECK: [[WIDTH:%.*]] = and i32 %1, 2032
; CHECK: [[GANGS:%.*]] = udiv i32 %{{.*}}, 16
; CHECK: @__chip_gang_count(i32 [[GANGS]])
; CHECK: [[GANG:%.*]] = call {{.*}} @__chip_gang_index()
; CHECK: mul nsw i32 [[GANG]], 16
; CHECK: [[LANE:%.*]] = call {{.*}} @__chip_lane_id_v1()
; CHECK: [[FIRST:%.*]] = and i32 %{{.*}}, 1008
; CHECK: [[X:%.*]] = add i32 [[FIRST]], [[LANE]]
; CHECK-NOT: br
; CHECK: zext i32 [[X]] to i64
; CHECK: zext i32 [[WIDTH]] to i64
; CHECK: %block = call i64 @{{.*}}BuiltInWorkgroupId
define spir_kernel void @inOneRow(ptr addrspace(1) %p) "chip-gang"="16,1,4" {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %width = call i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0)
  %block = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  ret void
}

; If gangs never wait for each other, they make up one row, and are repeated for each.
; CHECK-LABEL: @rowByRow(i32 %0, i32 %1, i32 %2)
; CHECK: [[ROWS:%.*]] = mul i32 %1, %2
; CHECK: @__chip_repeat(i32 [[ROWS]])
; CHECK: @__chip_gang_count
; CHECK-NOT: div
; CHECK: ret void
define spir_kernel void @rowByRow() "chip-gang"="16,1,1" {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  ret void
}

; Otherwise each lane divides, and the lanes past the block's last thread return at once.
; CHECK-LABEL: @acrossRows(i32 %0, i32 %1, i32 %2)
; CHECK: [[THREADS:%.*]] = mul i32 %{{.*}}, %2
; CHECK: add i32 [[THREADS]], 31
; CHECK: [[LANE:%.*]] = call {{.*}} @__chip_lane_id_v1()
; CHECK: [[THREAD:%.*]] = add i32 %{{.*}}, [[LANE]]
; CHECK: [[ROW:%.*]] = udiv i32 [[THREAD]], %0
; CHECK: [[X:%.*]] = urem i32 [[THREAD]], %0
; CHECK: [[Y:%.*]] = urem i32 [[ROW]], %1
; CHECK: [[Z:%.*]] = udiv i32 [[ROW]], %1
; CHECK: [[PAST:%.*]] = icmp uge i32 [[THREAD]], [[THREADS]]
; CHECK: br i1 [[PAST]]
; CHECK: ret void
; CHECK: zext i32 [[X]]
; CHECK: zext i32 [[Y]]
; CHECK: zext i32 [[Z]]
define spir_kernel void @acrossRows() "chip-gang"="32,0,1" {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %y = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %z = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 2)
  ret void
}

; CHECK-LABEL: @oneLane(
; CHECK-NOT: call {{.*}}lane_id
; CHECK: ret void
define spir_kernel void @oneLane() "chip-gang"="1,1,1" {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  ret void
}

declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32)
declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
