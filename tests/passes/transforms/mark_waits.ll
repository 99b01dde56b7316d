; RUN: %opt -passes=chip-mark-waits | %check
; RUN: %opt -passes=chip-mark-waits,chip-take-turns | %check --check-prefix=TURNS

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @lock(
; CHECK: @__chip_yield
; TURNS-LABEL: @lock(
; TURNS-NOT: call{{.*}}@__chip_yield
; TURNS: ControlBarrier
define spir_kernel void @lock(ptr addrspace(1) %p) {
  br label %loop
loop:
  %old = call i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %p, i32 1, i32 0, i32 0, i32 1, i32 0)
  %isFree = icmp eq i32 %old, 0
  br i1 %isFree, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @update(
; CHECK-NOT: yield
define spir_kernel void @update(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %expected = phi i32 [ 0, %entry ], [ %old, %loop ]
  %new = mul i32 %expected, 3
  %old = call i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %p, i32 1, i32 0, i32 0, i32 %new, i32 %expected)
  %swapped = icmp eq i32 %old, %expected
  br i1 %swapped, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @fencedLoad(
; CHECK: @__chip_yield
; CHECK: load volatile
define spir_kernel void @fencedLoad(ptr addrspace(1) %p) {
  br label %loop
loop:
  fence seq_cst
  %isSet = load i1, ptr addrspace(1) %p
  br i1 %isSet, label %end, label %loop
end:
  ret void
}

declare i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1), i32, i32, i32, i32, i32)
