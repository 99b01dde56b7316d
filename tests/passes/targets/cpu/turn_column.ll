; RUN: %opt -passes=chip-turn-column | %check

; CHECK-LABEL: @k(
; CHECK: %y = call i64 @{{.*}}LocalInvocationIdi(i32 0)
; CHECK: %depth = call i64 @{{.*}}WorkgroupSizei(i32 1)
; CHECK: %block = call i64 @{{.*}}WorkgroupIdi(i32 1)
; CHECK: @use(i64 0, i64 1, i64 %y, i64 %depth, i64 %block)
define spir_kernel void @k() {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %width = call i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0)
  %y = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %depth = call i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 2)
  %block = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 1)
  call void @use(i64 %x, i64 %width, i64 %y, i64 %depth, i64 %block)
  ret void
}

declare void @use(i64, i64, i64, i64, i64)
declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32)
declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
