; RUN: %opt -passes=chip-drop-outward-yields | %check

target datalayout = "e-i64:64-G1"

; Nothing in the kernel writes the flag, so only the host or another kernel can end the loop.
; CHECK-LABEL: @waitsForHost(
; CHECK-NOT: call
define spir_kernel void @waitsForHost(ptr addrspace(1) %p) {
  br label %loop
loop:
  %flag = load volatile i32, ptr addrspace(1) %p
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %exit, label %yield
yield:
  call void @__chip_yield()
  br label %loop
exit:
  ret void
}

; Another thread of the block may write it.
; CHECK-LABEL: @waitsForBlock(
; CHECK: call void @__chip_yield()
define spir_kernel void @waitsForBlock(ptr addrspace(1) %p) {
  br label %loop
loop:
  %flag = load volatile i32, ptr addrspace(1) %p
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %exit, label %yield
yield:
  call void @__chip_yield()
  br label %loop
exit:
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

; No thread passes the barrier while one still spins.
; CHECK-LABEL: @writesAfterBarrier(
; CHECK-NOT: call void @__chip_yield()
define spir_kernel void @writesAfterBarrier(ptr addrspace(1) %p) {
  br label %loop
loop:
  %flag = load volatile i32, ptr addrspace(1) %p
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %exit, label %yield
yield:
  call void @__chip_yield()
  br label %loop
exit:
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}

declare void @__chip_yield()
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
