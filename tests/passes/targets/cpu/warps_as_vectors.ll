; RUN: %opt -passes='chip-vectorise,function(dce)' --target='{"blocks":{"inWarps":true,"widthFactor":32}}' | %check

target datalayout = "e-i64:64-G1"

; The driver sees neither barrier nor shuffle. Each of 32 warps keeps two vectors over the barrier.
; CHECK-LABEL: @exchange(
; CHECK: alloca [10240 x i8], align 64
; CHECK-NOT: call {{.*}}{{ControlBarrier|__chip_}}
; CHECK: shufflevector <16 x i32> {{.*}} <i32 1, i32 2,
; CHECK-NOT: call {{.*}}{{ControlBarrier|__chip_}}
define spir_kernel void @exchange(ptr addrspace(1) %p) {
  %x = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %p, i64 %x
  %own = load i32, ptr addrspace(1) %at
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  %next = call i32 @__chip_shuffle_by_v1(i32 0, i32 %own, i32 1)
  store i32 %next, ptr addrspace(1) %at
  ret void
}
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
declare i32 @__chip_shuffle_by_v1(i32, i32, i32)
