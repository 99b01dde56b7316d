; RUN: %opt -passes=chip-expand-float-atomics | %check

target datalayout = "e-i64:64-G1"

; CHECK: AtomicLoad
; CHECK: fadd float
; CHECK: AtomicCompareExchange{{.*}}(ptr addrspace(1) %p, i32 1,
; CHECK-NOT: call {{.*}}AtomicFAddEXT
define void @f(ptr addrspace(1) %p) {
  call float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %p, i32 1, i32 0, float 1.0)
  ret void
}
declare float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)
