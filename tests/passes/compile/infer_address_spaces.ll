; RUN: %opt -passes=chip-infer-address-spaces,chip-settle-address-spaces | %check

target datalayout = "e-i64:64-G1"

@cell = internal addrspace(3) global i32 undef

; CHECK-LABEL: @parameter(
; CHECK: store volatile i32 1, ptr addrspace(1) %p
define spir_kernel void @parameter(ptr addrspace(1) %p) {
  %number = ptrtoint ptr addrspace(1) %p to i64
  %generic = inttoptr i64 %number to ptr addrspace(4)
  store volatile i32 1, ptr addrspace(4) %generic
  ret void
}

; No shared or private address is stored anywhere, so a loaded one is global.
; CHECK-LABEL: @loaded(
; CHECK: store i32 1, ptr addrspace(1)
define spir_kernel void @loaded(ptr addrspace(1) %p) {
  %inner = load ptr addrspace(4), ptr addrspace(1) %p
  store i32 1, ptr addrspace(4) %inner
  ret void
}

; CHECK-LABEL: @escaping(
; CHECK: store i32 1, ptr addrspace(4)
; CHECK: store i32 2, ptr addrspace(1)
define spir_kernel void @escaping(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr readonly byval(i64) %fromHost) {
  store ptr addrspace(4) addrspacecast (ptr addrspace(3) @cell to ptr addrspace(4)), ptr addrspace(1) %p
  %any = load ptr addrspace(4), ptr addrspace(1) %q
  store i32 1, ptr addrspace(4) %any
  %global = load ptr addrspace(4), ptr %fromHost
  store i32 2, ptr addrspace(4) %global
  ret void
}

; CHECK-LABEL: @throughLocal(
; CHECK: store i32 1, ptr addrspace(1)
define spir_kernel void @throughLocal(i64 %i) {
  %pointers = alloca [4 x ptr addrspace(4)]
  %slot = getelementptr ptr addrspace(4), ptr %pointers, i64 %i
  %chosen = load ptr addrspace(4), ptr %slot
  store i32 1, ptr addrspace(4) %chosen
  ret void
}
