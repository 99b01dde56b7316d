; RUN: %opt -passes=chip-narrow-barriers | %check

target datalayout = "e-i64:64-G1"

; CHECK: ControlBarrieriii(i32 2, i32 2, i32 272)
; CHECK: ControlBarrieriii(i32 2, i32 2, i32 784)
define spir_kernel void @k(ptr addrspace(1) noalias readonly %in, ptr addrspace(1) %out, i1 %again) {
  %x = load i32, ptr addrspace(1) %in
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  br label %loop
loop:
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  store i32 %x, ptr addrspace(1) %out
  br i1 %again, label %loop, label %done
done:
  ret void
}
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
