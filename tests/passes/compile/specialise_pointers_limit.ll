; RUN: %opt -passes=chip-infer-address-spaces | %check

target datalayout = "e-i64:64-G1"

; Six combinations of address spaces get only four versions. The last serves three of them, and so
; keeps a parameter generic.
; CHECK-COUNT-4: define internal void @copy
; CHECK-SAME: ptr addrspace(4)
; CHECK-NOT: define
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %shared, ptr %private) {
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %s = addrspacecast ptr addrspace(3) %shared to ptr addrspace(4)
  %p = addrspacecast ptr %private to ptr addrspace(4)
  call void @copy(ptr addrspace(4) %g, ptr addrspace(4) %g)
  call void @copy(ptr addrspace(4) %g, ptr addrspace(4) %s)
  call void @copy(ptr addrspace(4) %g, ptr addrspace(4) %p)
  call void @copy(ptr addrspace(4) %s, ptr addrspace(4) %g)
  call void @copy(ptr addrspace(4) %s, ptr addrspace(4) %s)
  call void @copy(ptr addrspace(4) %s, ptr addrspace(4) %p)
  ret void
}

define internal void @copy(ptr addrspace(4) %to, ptr addrspace(4) %from) {
  %x = load i32, ptr addrspace(4) %from
  store i32 %x, ptr addrspace(4) %to
  ret void
}
