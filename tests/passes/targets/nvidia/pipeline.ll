; RUN: %opt -passes=chip-target-nvidia --target='{"kind":"nvidia","nvidiaArchitecture":80}' --kernel='{"usesWarps":true}' | %check --implicit-check-not='{{__spirv|__chip_}}'

target datalayout = "e-i64:64-G1"

; The shuffle is an instruction, and the function stays a function.
; CHECK: define ptx_kernel void @k(
; CHECK: @llvm.nvvm.shfl.sync.idx.i32(
; CHECK: call {{.*}}void @put(
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %p, i64 %x
  %own = load i32, ptr addrspace(1) %at
  %first = call spir_func i32 @__chip_shuffle_v1(i32 0, i32 %own, i32 0)
  call spir_func void @put(ptr addrspace(1) %at, i32 %first)
  ret void
}

define internal spir_func void @put(ptr addrspace(1) %at, i32 %x) noinline {
  store volatile i32 %x, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare spir_func i32 @__chip_shuffle_v1(i32, i32, i32) convergent
