; RUN: %opt -passes=chip-lower-to-nvvm | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @indices(
; CHECK: sreg.ntid.y()
; CHECK: sreg.ctaid.z()
; CHECK: sreg.nctaid.x()
define void @indices() {
  call i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 1)
  call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 2)
  call i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32 0)
  ret void
}

; CHECK-LABEL: @fences(
; CHECK-NEXT: membar.sys()
; CHECK-NEXT: membar.gl()
; CHECK-NEXT: membar.cta()
define void @fences() {
  call void @_Z21__spirv_MemoryBarrierii(i32 0, i32 784)
  call void @_Z21__spirv_MemoryBarrierii(i32 1, i32 784)
  call void @_Z21__spirv_MemoryBarrierii(i32 2, i32 784)
  ret void
}

; SPIR-V gives the new value before the expected one, and LLVM and PTX give it after.
; CHECK-LABEL: @atomics(
; CHECK-NEXT: load volatile i64, ptr addrspace(1) %p
; CHECK-NEXT: store volatile i64 %new, ptr addrspace(1) %p
; CHECK-NEXT: cmpxchg ptr addrspace(1) %p, i64 %expected, i64 %new monotonic
; CHECK: "atom.sys.cas.b64 $0, [$1], $2, $3;", "=l,l,l,l,~{memory}"(ptr %{{.*}}, i64 %expected, i64 %new)
; Shared memory is out of the host's sight, whatever the scope.
; CHECK-NEXT: atomicrmw fadd ptr addrspace(3) %shared
define void @atomics(ptr addrspace(1) %p, ptr addrspace(3) %shared, i64 %expected, i64 %new) {
  call i64 @_Z18__spirv_AtomicLoadPU3AS1lii(ptr addrspace(1) %p, i32 1, i32 0)
  call void @_Z19__spirv_AtomicStorePU3AS1liil(ptr addrspace(1) %p, i32 1, i32 0, i64 %new)
  call i64 @_Z29__spirv_AtomicCompareExchangePU3AS1liiill(ptr addrspace(1) %p, i32 1, i32 0, i32 0, i64 %new, i64 %expected)
  call i64 @_Z29__spirv_AtomicCompareExchangePU3AS1liiill(ptr addrspace(1) %p, i32 0, i32 0, i32 0, i64 %new, i64 %expected)
  call float @_Z21__spirv_AtomicFAddEXTPU3AS3fiif(ptr addrspace(3) %shared, i32 0, i32 0, float 1.0)
  ret void
}

; CHECK-LABEL: @math(
; CHECK-NEXT: @llvm.minnum.f32(float %x, float %x)
; CHECK-NEXT: @llvm.ctlz.i32(i32 %n, i1 false)
; CHECK-NEXT: @__nv_fast_sinf(float %x)
; CHECK-NEXT: @__nv_powi(double %y, i32 %n)
define void @math(float %x, double %y, i32 %n) {
  call float @_Z16__spirv_ocl_fminff(float %x, float %x)
  call i32 @_Z15__spirv_ocl_clzi(i32 %n)
  call float @_Z22__spirv_ocl_native_sinf(float %x)
  call double @_Z16__spirv_ocl_powndi(double %y, i32 %n)
  ret void
}

; CHECK-LABEL: @warps(
; CHECK-NEXT: shfl.sync.down.i32(i32 %mask, i32 %x, i32 2, i32 31)
; CHECK-NEXT: shfl.sync.up.i32(i32 %mask, i32 %x, i32 2, i32 0)
; CHECK-NEXT: [[LANE:%.*]] = {{.*}}sreg.laneid()
; CHECK-NEXT: [[SOURCE:%.*]] = add i32 [[LANE]], %offset
; CHECK-NEXT: shfl.sync.idx.i32(i32 %mask, i32 %x, i32 [[SOURCE]], i32 31)
; CHECK: vote.ballot.sync(i32 -1, i1
; CHECK-NEXT: bar.warp.sync(i32 %mask)
define void @warps(i32 %mask, i32 %x, i32 %offset) {
  call i32 @__chip_shuffle_by_v1(i32 %mask, i32 %x, i32 2)
  call i32 @__chip_shuffle_by_v1(i32 %mask, i32 %x, i32 -2)
  call i32 @__chip_shuffle_by_v1(i32 %mask, i32 %x, i32 %offset)
  call i32 @__chip_ballot_v1(i32 0, i32 %x)
  call void @__chip_sync_warp_v1(i32 %mask)
  ret void
}

declare i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32)
declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
declare i64 @_Z28__spirv_BuiltInNumWorkgroupsi(i32)
declare void @_Z21__spirv_MemoryBarrierii(i32, i32)
declare i64 @_Z18__spirv_AtomicLoadPU3AS1lii(ptr addrspace(1), i32, i32)
declare void @_Z19__spirv_AtomicStorePU3AS1liil(ptr addrspace(1), i32, i32, i64)
declare i64 @_Z29__spirv_AtomicCompareExchangePU3AS1liiill(ptr addrspace(1), i32, i32, i32, i64, i64)
declare float @_Z21__spirv_AtomicFAddEXTPU3AS3fiif(ptr addrspace(3), i32, i32, float)
declare float @_Z16__spirv_ocl_fminff(float, float)
declare i32 @_Z15__spirv_ocl_clzi(i32)
declare float @_Z22__spirv_ocl_native_sinf(float)
declare double @_Z16__spirv_ocl_powndi(double, i32)
declare i32 @__chip_shuffle_by_v1(i32, i32, i32)
declare i32 @__chip_ballot_v1(i32, i32)
declare void @__chip_sync_warp_v1(i32)
