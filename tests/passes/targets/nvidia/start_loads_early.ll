; RUN: %opt -passes=chip-start-loads-early | %check

; CHECK: %early = load
; CHECK-NEXT: fdiv
; CHECK-NEXT: store
; CHECK-NEXT: %late = load
define void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, float %x) {
  %quotient = fdiv float 1.0, %x
  %at = getelementptr float, ptr addrspace(1) %p, i64 1
  %early = load float, ptr addrspace(1) %at
  store float %quotient, ptr addrspace(1) %q
  %late = load float, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @localArray(
; CHECK: %next = load
; CHECK-NEXT: %global = load
; CHECK-NEXT: store
; CHECK-NEXT: %any = load
define void @localArray(ptr addrspace(1) %p, i64 %i, i64 %j, float %x) {
  %array = alloca [64 x float]
  %at = getelementptr inbounds float, ptr %array, i64 %i
  %after = getelementptr inbounds float, ptr %at, i64 1
  %anywhere = getelementptr inbounds float, ptr %array, i64 %j
  store float %x, ptr %at
  %any = load float, ptr %anywhere
  %next = load float, ptr %after
  %global = load float, ptr addrspace(1) %p
  ret void
}
