; RUN: %opt -passes=chip-approximate-fast-math | %check

; CHECK: @llvm.nvvm.sqrt.approx.ftz.f(float %x)
; CHECK: %[[POWER:.*]] = fmul float %x, 0x3FF7154760000000
; CHECK: @llvm.nvvm.ex2.approx.ftz.f(float %[[POWER]])
; CHECK: @llvm.nvvm.div.approx.ftz.f(float %x, float %y)
; The exact root keeps subnormal numbers.
; CHECK: @_Z16__spirv_ocl_sqrtf(float %x)
define void @math(float %x, float %y) {
  call float @_Z23__spirv_ocl_native_sqrtf(float %x)
  call float @_Z22__spirv_ocl_native_expf(float %x)
  call float @_Z25__spirv_ocl_native_divideff(float %x, float %y)
  call float @_Z16__spirv_ocl_sqrtf(float %x)
  ret void
}

declare float @_Z23__spirv_ocl_native_sqrtf(float)
declare float @_Z22__spirv_ocl_native_expf(float)
declare float @_Z25__spirv_ocl_native_divideff(float, float)
declare float @_Z16__spirv_ocl_sqrtf(float)
