; RUN: %opt -passes=chip-emulate-halves | %check --implicit-check-not='{{ half[ ,]}}'

; CHECK-LABEL: @sum(
; CHECK: phi i16 [ 15360, %entry ]
; CHECK: load volatile i16
; CHECK: fadd float
; CHECK: fcmp olt float
; CHECK: store i16
define spir_kernel void @sum(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %total = phi half [ 1.0, %entry ], [ %next, %loop ]
  %step = load volatile half, ptr addrspace(1) %p
  %next = fadd half %total, %step
  %more = fcmp olt half %next, 100.0
  br i1 %more, label %loop, label %done
done:
  store half %next, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @negate(
; CHECK: xor i32 {{%.*}}, 32768
define spir_kernel void @negate(ptr addrspace(1) %p) {
  %x = load half, ptr addrspace(1) %p
  %negated = fneg half %x
  store half %negated, ptr addrspace(1) %p
  ret void
}
