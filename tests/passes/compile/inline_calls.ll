; RUN: %opt -passes=chip-inline-calls | %check

target datalayout = "e-i64:64-G1"

declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)

; CHECK-NOT: @small
define internal void @small(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  ret void
}

; CHECK: define internal void @kept({{.*}} #[[NOINLINE:[0-9]+]]
define internal void @kept(ptr addrspace(1) %p) noinline {
  store i32 8, ptr addrspace(1) %p
  ret void
}

; A barrier overrides noinline, in its function and in the callers.
; CHECK-NOT: define internal
define internal void @waits() noinline {
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  ret void
}
define internal void @callsWaits() noinline {
  call void @waits()
  ret void
}

; CHECK: @k(
; CHECK-NEXT: store i32 7
; CHECK-NEXT: call void @kept
; CHECK-NEXT: ControlBarrier
; CHECK: attributes #[[NOINLINE]] = { noinline }
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void @small(ptr addrspace(1) %p)
  call void @kept(ptr addrspace(1) %p)
  call void @callsWaits()
  ret void
}
