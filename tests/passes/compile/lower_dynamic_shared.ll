; RUN: %opt -passes=chip-merge-dynamic-shared,chip-lower-dynamic-shared | %check

target datalayout = "e-i64:64-G1"

@ints = external addrspace(3) global [0 x i32]
@floats = external addrspace(3) global [0 x float]

; CHECK: @k(ptr addrspace(3) "chip-hidden"="dynamic-shared" %0)
; CHECK: store i32 1, ptr addrspace(3) %0
; CHECK: store float 2.000000e+00, ptr addrspace(3) %0
define spir_kernel void @k() {
  store i32 1, ptr addrspace(3) @ints
  store float 2.0, ptr addrspace(3) @floats
  ret void
}

; CHECK: @without()
define spir_kernel void @without() {
  ret void
}
