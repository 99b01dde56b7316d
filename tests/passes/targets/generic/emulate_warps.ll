; RUN: %opt -passes=chip-emulate-warps | %check

target datalayout = "e-i64:64-G1"

; One barrier for each operation, as they use the two halves of the buffer in turn.
; CHECK: @exchange = internal addrspace(3) global [2112 x i32]
; CHECK: getelementptr {{.*}}@exchange, i64 4224
; CHECK: store i32 %x
; CHECK-NEXT: ControlBarrier
; CHECK: load i32
; CHECK-NOT: ControlBarrier
; CHECK: @exchange, i64 128
; CHECK: store i8
; CHECK-NEXT: ControlBarrier
; CHECK-COUNT-4: load i64
define spir_kernel void @k(ptr addrspace(1) %p, i32 %x) {
  %s = call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 3)
  %b = call i32 @__chip_ballot_v1(i32 0, i32 %s)
  store i32 %b, ptr addrspace(1) %p
  ret void
}

declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
declare i32 @__chip_ballot_v1(i32, i32) convergent
