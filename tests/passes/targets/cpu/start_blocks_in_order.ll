; RUN: %opt -passes=chip-start-blocks-in-order | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @k(ptr addrspace(1) %0, i64 %1)
; CHECK: [[WIDTH:%.*]] = call {{.*}}NumWorkgroups{{.*}}(i32 0)
; CHECK: [[TICKET:%.*]] = call {{.*}}AtomicIAdd{{.*}}, i64 1)
; CHECK: [[RESET:%.*]] = select
; CHECK: AtomicIAdd{{.*}}, i64 [[RESET]])
; CHECK: [[ROW:%.*]] = udiv i64 [[TICKET]], [[WIDTH]]
; CHECK: [[Y:%.*]] = urem i64 [[ROW]]
; CHECK: store i64 [[Y]]
define spir_kernel void @k(ptr addrspace(1) %out) {
  %y = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 1)
  store i64 %y, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
