; RUN: %opt -passes=chip-compile | %check

target datalayout = "e-i64:64-G1"

; Unoptimised code as Clang emits it ends flat, fused and in global memory.
; CHECK: target triple = "spirv64"
; CHECK: define spir_kernel void @k(
; CHECK-NOT: {{alloca|addrspace\(4\)}}
; CHECK: __spirv_ocl_fma
; CHECK-NEXT: store float {{.*}}, ptr addrspace(1)
; CHECK: !"chip kernel.k
define spir_func void @square(ptr addrspace(4) %p) noinline optnone {
  %x = load float, ptr addrspace(4) %p
  %product = fmul contract float %x, %x
  %sum = fadd contract float %product, 1.0
  store float %sum, ptr addrspace(4) %p
  ret void
}
define spir_kernel void @k(ptr addrspace(1) %p) noinline optnone {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(1) %p, ptr %slot
  %generic = load ptr addrspace(4), ptr %slot
  call spir_func void @square(ptr addrspace(4) %generic)
  ret void
}
