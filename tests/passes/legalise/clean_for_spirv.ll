; RUN: %opt -passes=chip-order-blocks,chip-clean-for-spirv | %check

target datalayout = "e-i64:64-G1"

; CHECK: @k(ptr addrspace(1) noalias %p, i32 %x, float %y)
; CHECK-NOT: {{freeze|switch|contract|unreachable|nontemporal}}
; CHECK: !opencl.ocl.version
define spir_kernel void @k(ptr addrspace(1) noalias dereferenceable(4) nocapture %p, i32 %x, float %y) {
entry:
  %frozen = freeze i32 %x
  switch i32 %frozen, label %never [ i32 1, label %twice
                                     i32 5, label %twice ]
twice:
  %value = phi float [ %y, %entry ], [ %y, %entry ]
  %sum = fadd contract float %value, %value
  store float %sum, ptr addrspace(1) %p, !nontemporal !{i32 1}
  ret void
never:
  store i32 0, ptr addrspace(1) %p
  unreachable
}
