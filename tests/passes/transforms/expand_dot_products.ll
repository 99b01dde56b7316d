; RUN: %opt -passes=chip-expand-dot-products | %check
; RUN: %opt -passes=chip-expand-dot-products --target='{"kind":"intel-gpu"}' | %check --check-prefix=INTEL
; RUN: %opt -passes=chip-lower-to-nvvm | %check --check-prefix=PTX

; CHECK: [[A:%.*]] = sext i8 {{%.*}} to i32
; CHECK: [[B:%.*]] = zext i8 {{%.*}} to i32
; CHECK: mul nsw i32 [[A]], [[B]]
; CHECK-COUNT-3: mul nsw
; PTX: asm "dp4a.s32.u32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %a, i32 %b, i32 7)
define spir_kernel void @mixed(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %sum = call i32 @__chip_dot_bytes_v1(i32 %a, i32 %b, i32 7, i32 1)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

; INTEL-LABEL: @constant(
; INTEL: bitcast i32 %a to <4 x i8>
; INTEL-NOT: <1 x i32>
define spir_kernel void @constant(ptr addrspace(1) %out, i32 %a) {
  %sum = call i32 @__chip_dot_bytes_v1(i32 %a, i32 16843009, i32 0, i32 3)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

declare i32 @__chip_dot_bytes_v1(i32, i32, i32, i32)
