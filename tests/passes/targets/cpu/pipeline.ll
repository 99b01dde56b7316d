; RUN: %opt -passes=chip-target-cpu --target='{"kind":"cpu","blocks":{"widthFactor":16}}' --kernel='{"usesMathFunctions":true}' | %check --check-prefix=SIMD
; RUN: %opt -passes=chip-target-cpu --target='{"kind":"cpu"}' | %check --check-prefix=PLAIN

target datalayout = "e-i64:64-G1"

; A function stays a function. A kernel that the driver vectorises well is left to the driver.
; SIMD: define spir_kernel void @k({{.*}} !vec_type_hint
; SIMD: call spir_func void @[[TWICE:.*]](ptr addrspace(1) %{{.*}}, <16 x i1>
; SIMD: define {{.*}} @[[TWICE]](
; SIMD: fadd <16 x float>
; PLAIN-NOT: <16 x
; PLAIN: call spir_func void @{{.*}}(ptr addrspace(1) %{{.*}})
; PLAIN-NOT: <16 x
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %at = getelementptr float, ptr addrspace(1) %p, i64 %x
  call spir_func void @twice(ptr addrspace(1) %at)
  ret void
}

define internal spir_func void @twice(ptr addrspace(1) %at) noinline {
  %old = load float, ptr addrspace(1) %at
  %new = fadd float %old, %old
  store float %new, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
