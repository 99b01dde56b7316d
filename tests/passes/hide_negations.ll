; RUN: %opt -passes=chip-hide-negations | %check

; CHECK-LABEL: @kept_over_barrier(
; CHECK-NEXT: [[NEGATED:%.*]] = call {{.*}}@_Z15__spirv_ocl_fmafff(float %x, float -1.000000e+00, float -0.000000e+00)
; CHECK: store float [[NEGATED]]
define spir_kernel void @kept_over_barrier(ptr addrspace(1) %out, float %x) {
  %negated = fneg float %x
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  store float %negated, ptr addrspace(1) %out
  ret void
}

declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
