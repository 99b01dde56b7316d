; RUN: %opt -passes=chip-fold-threads --target='{"folds":3}' | %check

target datalayout = "e-i64:64-G1"

; Threads that meet no barrier share their local arrays.
; CHECK-LABEL: @plain(ptr addrspace(1) %{{.+}}, i32 %{{.+}}, i32 %{{.+}}, i32 %{{.+}})
; CHECK: alloca [5 x float]
; CHECK-NOT: ControlBarrier
; CHECK: icmp ult i32 %{{.+}}, 3
; CHECK-NOT: {{ControlBarrier|call .*LocalInvocationIdi\(i32 1\)}}
; CHECK: ret void
define spir_kernel void @plain(ptr addrspace(1) %p) {
  %array = alloca [5 x float]
  %y = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %element = getelementptr float, ptr %array, i64 %y
  store float 1.0, ptr %element
  ret void
}

; Each has its own array, at its alignment, and its own values across barriers, which become one.
; CHECK-LABEL: @meeting(
; CHECK-DAG: alloca [3 x [4 x i64]], align 16
; CHECK-DAG: alloca [3 x i8]
; CHECK-DAG: alloca [3 x float]
; CHECK: call {{.*}}ControlBarrier
; CHECK-NOT: call {{.*}}ControlBarrier
define spir_kernel void @meeting(ptr addrspace(1) %p, i64 %i) {
  %array = alloca [5 x float], align 16
  %value = load float, ptr addrspace(1) %p
  %isPositive = fcmp ogt float %value, 0.0
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  %element = getelementptr float, ptr %array, i64 %i
  store float %value, ptr %element
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  %result = select i1 %isPositive, float 1.0, float 2.0
  store float %result, ptr addrspace(1) %p
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
