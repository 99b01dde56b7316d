; RUN: %opt -passes=chip-lower-dynamic-shared | %check

target datalayout = "e-i64:64-G1"

@dynamic = external addrspace(3) global [0 x i32]

; CHECK-LABEL: define void @f(ptr addrspace(3) %0)
; CHECK-NEXT: store i32 1, ptr addrspace(3) %0
define void @f() {
  store i32 1, ptr addrspace(3) @dynamic
  ret void
}

; CHECK-LABEL: @k(ptr addrspace(3) "chip-hidden"="dynamic-shared" %0)
; CHECK-NEXT: call void @f(ptr addrspace(3) %0)
define spir_kernel void @k() {
  call void @f()
  ret void
}
