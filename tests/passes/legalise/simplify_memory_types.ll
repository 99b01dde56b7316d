; RUN: %opt -passes=chip-simplify-memory-types | %check

target datalayout = "e-i64:64-G1"

; CHECK: @cells = internal addrspace(3) global [4 x i64] undef, align 8
@cells = internal addrspace(3) global [2 x { double, i8 }] undef, align 8

; CHECK: alloca [1 x i8]
; CHECK: alloca [3 x float]
; CHECK: getelementptr inbounds [16 x i8], ptr addrspace(3) @cells, i64 %i
; CHECK-NEXT: getelementptr inbounds i8, {{.*}}, i64 8
define void @f(i64 %i) {
  %empty = alloca [0 x i32]
  %simple = alloca [3 x float]
  %member = getelementptr inbounds { double, i8 }, ptr addrspace(3) @cells, i64 %i, i32 1
  store i8 1, ptr addrspace(3) %member
  ret void
}

; CHECK-LABEL: @elements(
; CHECK: getelementptr inbounds float, ptr %cells, i64 2
define spir_kernel void @elements() {
  %cells = alloca [6 x float]
  %third = getelementptr inbounds i8, ptr %cells, i64 8
  store volatile float 0.0, ptr %third
  ret void
}
