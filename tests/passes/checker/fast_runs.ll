; RUN: %opt -passes=chip-check-memory %checked_pointer | %check

target datalayout = "e-i64:64-G1"

; One copy of the four loads has guards. The barrier, and the load after it, are not copied.
; CHECK: br i1 {{.*}}, label %[[FAST:[0-9]+]], label
; CHECK-COUNT-4: phi i32 [ %{{[abcd]}}, {{.*}} ], [ 0,
; CHECK: call {{.*}}ControlBarrier
; CHECK-NOT: call {{.*}}ControlBarrier
; CHECK: {{^}}[[FAST]]:
; CHECK-NOT: br
; CHECK-COUNT-4: load i32
; CHECK-NEXT: br
; CHECK-NOT: call {{.*}}ControlBarrier
define spir_kernel void @k(ptr addrspace(1) %p) {
  %a = load i32, ptr addrspace(1) %p
  %atB = getelementptr i32, ptr addrspace(1) %p, i64 1
  %b = load i32, ptr addrspace(1) %atB
  %atC = getelementptr i32, ptr addrspace(1) %p, i64 2
  %c = load i32, ptr addrspace(1) %atC
  %atD = getelementptr i32, ptr addrspace(1) %p, i64 3
  %d = load i32, ptr addrspace(1) %atD
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %sum = add i32 %ab, %cd
  store i32 %sum, ptr addrspace(1) %p
  ret void
}
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
