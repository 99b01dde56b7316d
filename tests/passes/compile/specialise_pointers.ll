; RUN: %opt -passes=chip-infer-address-spaces | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: define spir_kernel void @k(
; CHECK: call void @outer(ptr addrspace(1) %global)
; CHECK: call void @[[FOR_GLOBAL:either.*]](ptr addrspace(1) %global)
; CHECK: call void @[[FOR_SHARED:either.*]](ptr addrspace(3) %shared)
; CHECK: call void @[[FOR_GLOBAL]](ptr addrspace(1) %global)
; CHECK: call void @unknown(ptr addrspace(4)
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %shared, i1 %which) {
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %s = addrspacecast ptr addrspace(3) %shared to ptr addrspace(4)
  call void @outer(ptr addrspace(4) %g)
  call void @either(ptr addrspace(4) %g)
  call void @either(ptr addrspace(4) %s)
  call void @either(ptr addrspace(4) %g)
  %chosen = select i1 %which, ptr addrspace(4) %g, ptr addrspace(4) %s
  call void @unknown(ptr addrspace(4) %chosen)
  ret void
}

; The address space is passed on down the call tree, through address arithmetic.
; CHECK-LABEL: define internal void @outer(ptr addrspace(1)
; CHECK: call void @inner(ptr addrspace(1)
define internal void @outer(ptr addrspace(4) %p) {
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  call void @inner(ptr addrspace(4) %next)
  ret void
}

; CHECK-LABEL: define internal void @inner(ptr addrspace(1)
; CHECK-NEXT: store i32 1, ptr addrspace(1)
define internal void @inner(ptr addrspace(4) %p) {
  store i32 1, ptr addrspace(4) %p
  ret void
}

; Callers that disagree get a copy each.
; CHECK-DAG: store i32 2, ptr addrspace(1)
; CHECK-DAG: store i32 2, ptr addrspace(3)
define internal void @either(ptr addrspace(4) %p) {
  store i32 2, ptr addrspace(4) %p
  ret void
}

; CHECK-DAG: store i32 3, ptr addrspace(4)
define internal void @unknown(ptr addrspace(4) %p) {
  store i32 3, ptr addrspace(4) %p
  ret void
}
