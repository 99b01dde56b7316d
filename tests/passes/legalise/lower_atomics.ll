; RUN: %opt -passes=chip-lower-atomics | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @unsignedMax(
; CHECK-NEXT: AtomicUMax{{.*}}(ptr addrspace(1) %p, i32 1, i32 0, i32 5)
define void @unsignedMax(ptr addrspace(1) %p) {
  atomicrmw umax ptr addrspace(1) %p, i32 5 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: @release(
; CHECK-NEXT: MemoryBarrier{{.*}}(i32 0, i32 784)
; CHECK-NEXT: AtomicStore{{.*}}(ptr addrspace(1) %p, i32 0, i32 0, i64 5)
; CHECK-NEXT: ret
define void @release(ptr addrspace(1) %p) {
  store atomic i64 5, ptr addrspace(1) %p release, align 8
  ret void
}

; CHECK-LABEL: @narrow(
; CHECK: call spir_func i32 {{.*}}AtomicCompareExchange
define void @narrow(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i16 5 monotonic
  ret void
}
