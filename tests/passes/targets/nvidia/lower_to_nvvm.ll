; RUN: %opt -passes=chip-lower-to-nvvm | %check

target datalayout = "e-i64:64-G1"

; CHECK: define ptx_kernel void @k(
; CHECK: @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK: @llvm.nvvm.{{barrier0\(\)|barrier.cta.sync.aligned.all\(i32 0\)}}
; CHECK: @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %x, i32 3, i32 31)
; CHECK: @__nv_sinf(float %y)
; CHECK: %generic = load ptr, ptr addrspace(1) %p
; CHECK: atomicrmw umax ptr %generic, i32 1 monotonic
; CHECK: "atom.sys.max.u32 $0, [$1], $2;"
define spir_kernel void @k(ptr addrspace(1) %p, i32 %x, float %y) {
  call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 3)
  call float @_Z15__spirv_ocl_sinf(float %y)
  %generic = load ptr addrspace(4), ptr addrspace(1) %p
  call i32 @_Z18__spirv_AtomicUMaxPU3AS4jiij(ptr addrspace(4) %generic, i32 1, i32 0, i32 1)
  call i32 @_Z18__spirv_AtomicUMaxPU3AS4jiij(ptr addrspace(4) %generic, i32 0, i32 0, i32 1)
  ret void
}
declare float @_Z15__spirv_ocl_sinf(float)
declare i32 @_Z18__spirv_AtomicUMaxPU3AS4jiij(ptr addrspace(4), i32, i32, i32)

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
