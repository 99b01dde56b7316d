; RUN: %opt -passes=chip-check-memory %checked_pointer | %check

target datalayout = "e-i64:64-G1"

@tile = internal addrspace(3) global [8 x i32] undef

; The checker's parameters come before the hidden ones.
; CHECK: @k(ptr addrspace(1) %0, ptr byval(%checked_launch) align 8 %1, ptr addrspace(1) noalias readonly %2, ptr addrspace(1) %3, ptr addrspace(1) %4, ptr addrspace(3) %5)
define spir_kernel void @k(ptr addrspace(1) %values, ptr addrspace(3) %dynamic) {
; An access that is surely right has no guard.
; CHECK-NOT: br
; CHECK: %index = load i32, ptr addrspace(3)
  %index = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i64 7)
; CHECK: [[FITS:%.*]] = icmp ult i64 {{.*}}, 29
; CHECK-NEXT: br i1 [[FITS]]
; CHECK: %value = load i32
; CHECK: [[VALUE:%.*]] = phi i32 [ %value, {{.*}} ], [ 0,
  %from = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  %value = load i32, ptr addrspace(3) %from
; The argument's bounds come with the launch, so nothing searches the table.
; CHECK-NOT: ptr addrspace(1) %2
; CHECK: store i32 [[VALUE]], ptr addrspace(1) %to
  %to = getelementptr i32, ptr addrspace(1) %values, i32 %index
  store i32 %value, ptr addrspace(1) %to
; CHECK-NOT: ptr addrspace(1) %2
; CHECK: call {{.*}}AtomicExchange{{.*}}(ptr addrspace(1) %3,
; CHECK: store volatile i64 {{.*}}, ptr addrspace(1) %4
  ret void
}
