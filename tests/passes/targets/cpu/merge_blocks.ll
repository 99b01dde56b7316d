; DEFINE: %{facts} = --target='{"facts":{"block":[64,2,1],"grid":[{"traits":1,"value":10},{},{}],"mostThreadsPerItem":1024}}'
; RUN: %opt -passes='chip-merge-blocks,chip-number-threads,function(dce)' %{facts} | %check
; RUN: %opt -passes=chip-merge-blocks %{facts} --kernel='{"staticSharedBytes":4}' | %check --check-prefix=SHARED

; Eight blocks would fit, so the ten are split into two fives.
; CHECK: @__chip_repeat(i32 2)
; CHECK: [[FIRST:%.*]] = mul nsw i32 %{{.*}}, 5
; CHECK: sub i32 10, [[FIRST]]
; CHECK: [[START:%.*]] = mul nsw i32 [[FIRST]], 64
; CHECK: [[X:%.*]] = add nsw i32 [[START]],
; CHECK: [[LANE:%.*]] = call {{.*}} @__chip_lane_id_v1()
; CHECK: [[I:%.*]] = add nsw i32 [[X]], [[LANE]]
; CHECK: [[WIDE:%.*]] = zext i32 [[I]] to i64
; CHECK: [[BLOCK:%.*]] = udiv i32 [[X]], 64
; CHECK: [[WIDE_BLOCK:%.*]] = zext i32 [[BLOCK]] to i64
; CHECK: @use(i64 [[WIDE]], i64 [[WIDE_BLOCK]])
; CHECK: "chip-coarsening"={{.*}}:320,
; SHARED-NOT: chip-coarsening
define spir_kernel void @k() "chip-gang"="16,1,1" {
  %block = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %thread = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %start = shl i64 %block, 6
  %i = or disjoint i64 %start, %thread
  call void @use(i64 %i, i64 %block)
  ret void
}

declare void @use(i64, i64)
declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
