; RUN: %opt -passes=chip-choose-gang --target='{"blocks":{"widthFactor":16}}' | %check

target datalayout = "e-i64:64-G1"

; A lane that spins for a lock would stop the lane that holds it, so each thread is a gang.
; CHECK: @lock(ptr addrspace(1) %p) [[LOCK:#[0-9]+]]
define spir_kernel void @lock(ptr addrspace(1) %p) {
  br label %loop
loop:
  %old = call i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 1)
  %taken = icmp eq i32 %old, 0
  br i1 %taken, label %exit, label %yield
yield:
  call void @__chip_yield()
  br label %loop
exit:
  store volatile i32 0, ptr addrspace(1) %p
  ret void
}

; Lanes that wait for something outside their gang stay together. A yield makes all gangs resident.
; CHECK: @polls(ptr addrspace(1) %p) [[POLLS:#[0-9]+]]
define spir_kernel void @polls(ptr addrspace(1) %p) {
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

; CHECK: attributes [[LOCK]] = { "chip-gang"="1,1,1024" }
; CHECK: attributes [[POLLS]] = { "chip-gang"="16,1,64" }
declare i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare void @__chip_yield()
