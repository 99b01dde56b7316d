; RUN: %opt -passes=chip-check-memory %checked_pointer | %check

target datalayout = "e-i64:64-G1"

@tile = internal addrspace(3) global [8 x i32] undef

; A pointer's offset, size and origin are passed beside it. The callee skips a bad access, and
; records it in the variables of the kernel, which alone reports.
; CHECK-LABEL: define internal void @clear(
; CHECK-SAME: ptr addrspace(3) [[TO:%[0-9]+]], i64 [[OFFSET:%[0-9]+]], i64 [[SIZE:%[0-9]+]], i64 [[ORIGIN:%[0-9]+]], ptr [[BAD_ACCESS:%[0-9]+]], ptr [[BAD_OFFSET:%[0-9]+]])
; CHECK: sub i64 [[SIZE]], 3
; CHECK: [[FITS:%.*]] = icmp ult i64 [[OFFSET]],
; CHECK: br i1 [[FITS]], label %[[ALLOWED:[0-9]+]],
; CHECK: [[ALLOWED]]:
; CHECK-NEXT: store i32 0, ptr addrspace(3) [[TO]]
; CHECK: store i64 %{{.*}}, ptr [[BAD_ACCESS]]
; CHECK: store i64 %{{.*}}, ptr [[BAD_OFFSET]]
; CHECK-NOT: AtomicExchange
define internal void @clear(ptr addrspace(3) %to) {
  store i32 0, ptr addrspace(3) %to
  ret void
}

; CHECK-LABEL: define internal i32 @noAccess(i32 %x)
define internal i32 @noAccess(i32 %x) {
  ret i32 %x
}

; CHECK-LABEL: define spir_kernel void @k(
; CHECK: call void @clear(ptr addrspace(3) {{.*}}, i64 12, i64 32, i64 {{[0-9]+}}, ptr [[BAD_ACCESS:%[0-9]+]], ptr
; CHECK: load i64, ptr [[BAD_ACCESS]]
; CHECK: AtomicExchange
define spir_kernel void @k(ptr addrspace(1) %p) {
  %cell = getelementptr i32, ptr addrspace(3) @tile, i64 3
  call void @clear(ptr addrspace(3) %cell)
  %x = call i32 @noAccess(i32 1)
  ret void
}
