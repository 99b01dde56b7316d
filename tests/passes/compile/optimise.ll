; RUN: %opt -passes=chip-optimise | %check

target datalayout = "e-i64:64-G1"

; Vectorising is left to each target, and a GPU has no memset to call.
; CHECK-LABEL: @clear(
; CHECK-NOT: {{alloca|x i32>|memset}}
; CHECK: store i32 0, ptr addrspace(1)
; CHECK-NOT: {{x i32>|memset}}
define spir_kernel void @clear(ptr addrspace(1) %p, i64 %n) {
entry:
  %slot = alloca i32
  store i32 0, ptr %slot
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %zero = load i32, ptr %slot
  %at = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %i
  store i32 %zero, ptr addrspace(1) %at
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: define spir_kernel void @callsKept(
; CHECK-NEXT: call {{.*}}void @kept(
define spir_kernel void @callsKept(ptr addrspace(1) %p) {
  call spir_func void @kept(ptr addrspace(1) %p)
  ret void
}
define internal spir_func void @kept(ptr addrspace(1) %p) noinline {
  store volatile i32 1, ptr addrspace(1) %p
  ret void
}
