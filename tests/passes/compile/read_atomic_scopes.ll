; RUN: %opt -passes=chip-read-atomic-scopes | %check

target datalayout = "e-i64:64-G1"

; CHECK: atomicrmw add ptr addrspace(4) %p, i32 1 syncscope("block") monotonic
; CHECK: atomicrmw add ptr addrspace(4) %p, i32 2 syncscope("device") monotonic
; CHECK: atomicrmw add ptr addrspace(4) %p, i32 3 monotonic
define void @f(ptr addrspace(4) %p) {
  %block = call ptr addrspace(4) @__chip_with_scope(ptr addrspace(4) %p, i32 3)
  atomicrmw add ptr addrspace(4) %block, i32 1 monotonic
  %device = call ptr addrspace(4) @__chip_with_scope(ptr addrspace(4) %p, i32 4)
  atomicrmw add ptr addrspace(4) %device, i32 2 monotonic
  atomicrmw add ptr addrspace(4) %p, i32 3 monotonic
  ret void
}
declare ptr addrspace(4) @__chip_with_scope(ptr addrspace(4), i32)
