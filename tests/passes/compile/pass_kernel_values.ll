; RUN: %opt -passes=chip-pass-kernel-values | %check

target datalayout = "e-i64:64-G1"

@tile = internal addrspace(3) global [8 x i32] undef

; Each axis that a function reads is one parameter, however often it is read.
; CHECK-LABEL: define i64 @indices(i64 %0, i64 %1)
; CHECK-NEXT: %sum = add i64 %0, %1
; CHECK-NEXT: %total = add i64 %sum, %0
define i64 @indices() {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %z = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 2)
  %again = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %sum = add i64 %x, %z
  %total = add i64 %sum, %again
  ret i64 %total
}

; The variable becomes a parameter, so what was inferred of the function's effects is dropped.
; CHECK-LABEL: define void @shared(ptr addrspace(3) %0) {
; CHECK-NEXT: [[CELL:%.*]] = getelementptr i32, ptr addrspace(3) %0, i64 3
; CHECK-NEXT: store i32 1, ptr addrspace(3) [[CELL]]
define void @shared() memory(write, argmem: none) {
  store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i64 3)
  ret void
}

; CHECK-LABEL: define void @between(i64 %0, i64 %1, ptr addrspace(3) %2)
; CHECK-NEXT: call i64 @indices(i64 %0, i64 %1)
; CHECK-NEXT: call void @shared(ptr addrspace(3) %2)
; CHECK-NEXT: call void @needsNothing()
define void @between() {
  %total = call i64 @indices()
  call void @shared()
  call void @needsNothing()
  ret void
}

define void @needsNothing() {
  ret void
}

; CHECK-LABEL: define spir_kernel void @k()
; CHECK-DAG: [[X:%.*]] = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
; CHECK-DAG: [[Z:%.*]] = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 2)
; CHECK-NEXT: call void @between(i64 [[X]], i64 [[Z]], ptr addrspace(3) @tile)
define spir_kernel void @k() {
  call void @between()
  ret void
}

declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
