; RUN: %opt -passes=chip-refine-native-math | %check

; CHECK-LABEL: @fast(
; CHECK-NEXT: [[POWER:%.*]] = call {{.*}}@_Z15__spirv_ocl_expf(float %x)
; CHECK-NEXT: fdiv float [[POWER]], %x
define float @fast(float %x) {
  %power = call float @_Z22__spirv_ocl_native_expf(float %x)
  %ratio = call float @_Z25__spirv_ocl_native_divideff(float %power, float %x)
  ret float %ratio
}

declare float @_Z22__spirv_ocl_native_expf(float)
declare float @_Z25__spirv_ocl_native_divideff(float, float)
