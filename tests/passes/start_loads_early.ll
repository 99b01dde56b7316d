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
