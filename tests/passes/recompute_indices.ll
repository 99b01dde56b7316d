; RUN: %opt -passes='chip-recompute-indices,function(dce)' | %check

; The address is made again after the barrier. The loaded value is kept.
; CHECK: %value = load i32, ptr addrspace(1) %address
; CHECK-NEXT: ControlBarrier
; CHECK-NEXT: load i32, ptr addrspace(3) @unknown
; CHECK: %[[ZERO:.*]] = and i64
; CHECK-NEXT: %[[INDEX:.*]] = xor i64 %t, %[[ZERO]]
; CHECK-NEXT: %[[ADDRESS:.*]] = getelementptr i32, ptr addrspace(1) %p, i64 %[[INDEX]]
; CHECK-NEXT: store i32 %value, ptr addrspace(1) %[[ADDRESS]]
define spir_kernel void @k(ptr addrspace(1) %p) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %address = getelementptr i32, ptr addrspace(1) %p, i64 %t
  %value = load i32, ptr addrspace(1) %address
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  store i32 %value, ptr addrspace(1) %address
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
