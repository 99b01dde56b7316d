; RUN: %opt -passes=chip-expose-addresses | %check

target datalayout = "e-i64:64-G1"

@tile = internal addrspace(3) global [8 x i32] undef

; A shared variable gets an offset that no compiler knows to be zero, even in a constant expression.
; CHECK-LABEL: @k(
; CHECK: [[ZERO:%.*]] = call {{.*}}BuiltInGlobalOffset
; CHECK: [[TILE:%.*]] = getelementptr i8, ptr addrspace(3) @tile, i64 [[ZERO]]
; CHECK: [[CELL:%.*]] = getelementptr i8, ptr addrspace(3) [[TILE]], i64 12
; CHECK: store i32 1, ptr addrspace(3) [[CELL]]
define spir_kernel void @k() #0 {
  store i32 1, ptr addrspace(3) getelementptr ([8 x i32], ptr addrspace(3) @tile, i64 0, i64 3)
  ret void
}

; CHECK-LABEL: @member(
; CHECK: [[WIDE:%.*]] = sext i32 %i to i64
; CHECK: [[ELEMENT:%.*]] = mul {{.*}}i64 [[WIDE]], 12
; CHECK: [[OFFSET:%.*]] = add {{.*}}i64 [[ELEMENT]], 8
; CHECK: [[AT:%.*]] = getelementptr i8, ptr addrspace(1) %p, i64 [[OFFSET]]
; CHECK: store float 0.000000e+00, ptr addrspace(1) [[AT]]
define void @member(ptr addrspace(1) %p, i32 %i) #0 {
  %at = getelementptr inbounds { i32, i32, float }, ptr addrspace(1) %p, i32 %i, i32 2
  store float 0.0, ptr addrspace(1) %at
  ret void
}

; An `or` of disjoint bits is a sum, whose stride the later stages can follow.
; CHECK-LABEL: @sums(
; CHECK: add i32 %even, 1
; CHECK: %overlapping = or i32 %even, 2
define void @sums(i32 %i) #0 {
  %even = shl i32 %i, 1
  %odd = or i32 %even, 1
  %overlapping = or i32 %even, 2
  ret void
}

; CHECK-LABEL: @withoutGang(
; CHECK: getelementptr float
define void @withoutGang(ptr addrspace(1) %p, i64 %i) {
  %at = getelementptr float, ptr addrspace(1) %p, i64 %i
  ret void
}

attributes #0 = { "chip-gang"="16,1,1" }
