; RUN: %opt -passes=chip-infer-address-spaces | %check

target datalayout = "e-i64:64-G1"

@cell = internal addrspace(3) global i32 undef

; No shared or private address escapes in this kernel's call tree, so a result is global.
; CHECK-LABEL: @returned(
; CHECK: store i32 1, ptr addrspace(1)
define spir_kernel void @returned(ptr addrspace(1) %p) {
  %result = call ptr addrspace(4) @loads(ptr addrspace(1) %p)
  store i32 1, ptr addrspace(4) %result
  ret void
}
define internal ptr addrspace(4) @loads(ptr addrspace(1) %p) {
  %inner = load ptr addrspace(4), ptr addrspace(1) %p
  ret ptr addrspace(4) %inner
}

; One callee stores a shared address, so what another loads may be that address.
; CHECK-LABEL: define internal void @follows(
; CHECK: store i32 2, ptr addrspace(4)
define spir_kernel void @escapesInCallee(ptr addrspace(1) %p) {
  call void @publishes(ptr addrspace(1) %p)
  call void @follows(ptr addrspace(1) %p)
  ret void
}
define internal void @publishes(ptr addrspace(1) %p) {
  store ptr addrspace(4) addrspacecast (ptr addrspace(3) @cell to ptr addrspace(4)), ptr addrspace(1) %p
  ret void
}
define internal void @follows(ptr addrspace(1) %p) {
  %inner = load ptr addrspace(4), ptr addrspace(1) %p
  store i32 2, ptr addrspace(4) %inner
  ret void
}

; CHECK-LABEL: @returnsShared(
; CHECK: store i32 3, ptr addrspace(4)
define spir_kernel void @returnsShared() {
  %result = call ptr addrspace(4) @sharedCell()
  store i32 3, ptr addrspace(4) %result
  ret void
}
define internal ptr addrspace(4) @sharedCell() {
  ret ptr addrspace(4) addrspacecast (ptr addrspace(3) @cell to ptr addrspace(4))
}
