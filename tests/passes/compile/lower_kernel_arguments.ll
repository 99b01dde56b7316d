; RUN: %opt -passes=chip-lower-kernel-arguments | %check

target datalayout = "e-i64:64-G1"

; CHECK: @k(i8 %0, ptr byval({ [2 x i64] }) align 8 "chip-source-alignment"="16" %1,
; CHECK-SAME: ptr byval({ [3 x i8] }) align 1 "chip-source-alignment"="1" %2, ptr addrspace(1) %3)
; CHECK: alloca <4 x i32>, align 16
define spir_kernel void @k(i1 %flag, ptr byval(<4 x i32>) align 16 %aligned, ptr byval([3 x i8]) align 1 %odd, ptr addrspace(4) %generic) {
  ret void
}

; Only wide members get wide words.
; CHECK: @members(ptr byval({ [1 x i64], [4 x i32], [2 x i64] }) align 8
define spir_kernel void @members(ptr byval({ ptr addrspace(4), [3 x i32], [2 x double] }) align 8 %mixed) {
  ret void
}
