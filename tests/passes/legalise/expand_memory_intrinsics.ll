; RUN: %opt -passes=chip-expand-memory-intrinsics | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @small(
; CHECK: load i32
; CHECK: load i32
; CHECK: load i32
; CHECK: store i32
; CHECK-LABEL: @unknown(
; CHECK: phi i64
; CHECK: store i8 7
; CHECK-NOT: call void
define void @small(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr align 16 %to, ptr align 4 %from, i64 12, i1 false)
  ret void
}
define void @unknown(ptr %to, i64 %size) {
  call void @llvm.memset.p0.i64(ptr %to, i8 7, i64 %size, i1 false)
  ret void
}

; CHECK-LABEL: @wholeWords(
; CHECK: store i32 117901063
define void @wholeWords(ptr %to, i64 %count) {
  %size = shl i64 %count, 2
  call void @llvm.memset.p0.i64(ptr align 8 %to, i8 7, i64 %size, i1 false)
  ret void
}

; A long move runs backwards if the destination is above the source.
; CHECK-LABEL: @longMove(
; CHECK: [[BACKWARDS:%.*]] = icmp ult ptr %from, %to
; CHECK: select i1 [[BACKWARDS]]
; CHECK: load i64
; CHECK: store i64
define void @longMove(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 800, i1 false)
  ret void
}

; Two specific address spaces cannot overlap.
; CHECK-LABEL: @betweenSpaces(
; CHECK-NOT: select
; CHECK: load volatile i32, ptr addrspace(1)
; CHECK: store volatile i32 %{{.*}}, ptr addrspace(3)
define void @betweenSpaces(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call void @llvm.memmove.p3.p1.i64(ptr addrspace(3) align 4 %to, ptr addrspace(1) align 4 %from, i64 800, i1 true)
  ret void
}
